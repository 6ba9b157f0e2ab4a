"""The namespaces of a built ontology. `REQ.hasPart` is that term in N-Triples syntax."""

FORMAT_VERSION = 2


class Namespace:
    def __init__(self, iri: str) -> None:
        self.iri = iri

    def __getitem__(self, name: str) -> str:
        return f"<{self.iri}{name}>"

    def __getattr__(self, name: str) -> str:
        if name.startswith("_"):
            raise AttributeError(name)
        self.__dict__[name] = self[name]
        return self[name]


REQ = Namespace("https://w3id.org/ontogen/req#")
ISO = Namespace("https://w3id.org/ontogen/iso9126#")
DCTERMS = Namespace("http://purl.org/dc/terms/")
OSLC_RM = Namespace("http://open-services.net/ns/rm#")
OWL = Namespace("http://www.w3.org/2002/07/owl#")
PROV = Namespace("http://www.w3.org/ns/prov#")
RDF = Namespace("http://www.w3.org/1999/02/22-rdf-syntax-ns#")
RDFS = Namespace("http://www.w3.org/2000/01/rdf-schema#")
SKOS = Namespace("http://www.w3.org/2004/02/skos/core#")
XSD = Namespace("http://www.w3.org/2001/XMLSchema#")

PREFIXES = {
    "dcterms": DCTERMS.iri,
    "iso": ISO.iri,
    "oslc_rm": OSLC_RM.iri,
    "owl": OWL.iri,
    "prov": PROV.iri,
    "rdf": RDF.iri,
    "rdfs": RDFS.iri,
    "req": REQ.iri,
    "skos": SKOS.iri,
    "xsd": XSD.iri,
}
