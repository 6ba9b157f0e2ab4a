import java.io.File;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.RDFXMLDocumentFormat;
import org.semanticweb.owlapi.formats.TurtleDocumentFormat;
import org.semanticweb.owlapi.io.FileDocumentSource;
import org.semanticweb.owlapi.model.OWLDocumentFormat;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyLoaderConfiguration;
import org.semanticweb.owlapi.profiles.Profiles;

/** Prints a line for everything in the given files that is outside OWL 2 DL, and their sizes. */
public class OwlCheck {
  public static void main(String[] names) throws Exception {
    for (String name : names) {
      OWLDocumentFormat format =
          name.endsWith(".ttl") ? new TurtleDocumentFormat() : new RDFXMLDocumentFormat();
      OWLOntology ontology =
          OWLManager.createOWLOntologyManager()
              .loadOntologyFromOntologyDocument(
                  new FileDocumentSource(new File(name), format),
                  new OWLOntologyLoaderConfiguration().setRepairIllegalPunnings(false));
      for (Object violation : Profiles.OWL2_DL.checkOntology(ontology).getViolations()) {
        System.out.println("fault " + violation);
      }
      ontology.getFormat().getOntologyLoaderMetaData().get().getUnparsedTriples()
          .forEach(triple -> System.out.println("fault unparsed " + triple));
      System.out.println("axioms " + ontology.getAxiomCount());
    }
  }
}
