import java.io.*;
import java.nio.file.*;
import java.util.*;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.*;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.util.*;

/** Loads, changes and saves ontologies with the OWL API, as Protégé does. One step a line. */
public class Editor {
    public static void main(String[] arguments) throws Exception {
        OWLOntology ontology = null;
        for (String line : Files.readAllLines(Path.of(arguments[0]))) {
            String[] step = line.split("\t");
            if (step[0].equals("open")) {
                ontology = OWLManager.createOWLOntologyManager()
                    .loadOntologyFromOntologyDocument(new File(step[1]));
            } else {
                perform(ontology, step);
            }
        }
    }

    static void perform(OWLOntology ontology, String[] step) throws Exception {
        OWLOntologyManager manager = ontology.getOWLOntologyManager();
        OWLDataFactory make = manager.getOWLDataFactory();
        IRI first = IRI.create(step[1]), last = IRI.create(step[step.length - 1]);
        OWLClass named = make.getOWLClass(first), other = make.getOWLClass(last);
        OWLEntityRenamer renamer = new OWLEntityRenamer(manager, Set.of(ontology));
        switch (step[0]) {
            case "save" -> {
                PrefixDocumentFormat format = step[2].equals("turtle")
                    ? new TurtleDocumentFormat() : new RDFXMLDocumentFormat();
                if (ontology.getFormat() instanceof PrefixDocumentFormat loaded) {
                    format.copyPrefixesFrom(loaded);
                }
                try (OutputStream file = new FileOutputStream(step[1])) {
                    manager.saveOntology(ontology, format, file);
                }
            }
            case "new" -> ontology.add(make.getOWLDeclarationAxiom(named));
            case "drag" -> {
                ontology.remove(ontology.getSubClassAxiomsForSubClass(named));
                ontology.add(make.getOWLSubClassOfAxiom(named, other));
            }
            case "equivalent" -> ontology.add(make.getOWLEquivalentClassesAxiom(named, other));
            case "disjoint" -> ontology.add(make.getOWLDisjointClassesAxiom(named, other));
            case "restrict" -> ontology.add(make.getOWLSubClassOfAxiom(
                named, make.getOWLObjectSomeValuesFrom(make.getOWLObjectProperty(step[2]), other)));
            case "rename-class" -> manager.applyChanges(renamer.changeIRI(named, last));
            case "rename-puns" -> manager.applyChanges(renamer.changeIRI(first, last));
            case "delete-class", "delete-individual" -> {
                OWLEntity entity =
                    step[0].equals("delete-class") ? named : make.getOWLNamedIndividual(first);
                ontology.remove(ontology.getReferencingAxioms(entity));
                ontology.remove(ontology.axioms(AxiomType.ANNOTATION_ASSERTION)
                    .filter(a -> a.getSubject().equals(first) || a.getValue().equals(first))
                    .toList());
            }
            case "annotate", "reannotate" -> {
                OWLAnnotationProperty property = make.getOWLAnnotationProperty(step[2]);
                if (step[0].equals("reannotate")) {
                    ontology.remove(ontology.annotationAssertionAxioms(first)
                        .filter(a -> a.getProperty().equals(property))
                        .filter(a -> a.getValue().asLiteral().get().hasLang(step[3]))
                        .toList());
                }
                OWLLiteral text = make.getOWLLiteral(step[4], step[3]);
                ontology.add(make.getOWLAnnotationAssertionAxiom(property, first, text));
            }
            case "reword" -> {
                OWLNamedIndividual subject = make.getOWLNamedIndividual(first);
                OWLDataProperty property = make.getOWLDataProperty(step[2]);
                ontology.remove(ontology.dataPropertyAssertionAxioms(subject)
                    .filter(a -> a.getProperty().equals(property)).toList());
                OWLLiteral text = make.getOWLLiteral(step[3], "en");
                ontology.add(make.getOWLDataPropertyAssertionAxiom(property, subject, text));
            }
            case "assert", "retract" -> {
                OWLAxiom axiom = make.getOWLObjectPropertyAssertionAxiom(
                    make.getOWLObjectProperty(step[2]),
                    make.getOWLNamedIndividual(first), make.getOWLNamedIndividual(last));
                if (step[0].equals("assert")) ontology.add(axiom); else ontology.remove(axiom);
            }
            default -> throw new IllegalArgumentException(step[0]);
        }
    }
}
