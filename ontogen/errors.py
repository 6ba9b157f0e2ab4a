"""The errors that users see. Each message names the cause and, where there is one, the fix."""


class OntogenError(Exception):
    """Base of all expected failures. The command line prints it and exits with 2."""


class InputError(OntogenError):
    """A file, option or name given by the user cannot be used."""


class OutputError(OntogenError):
    """A file or store cannot be written, or must not be overwritten."""


class ModelError(OntogenError):
    """A model or thesaurus cannot be fetched or loaded."""


class QueryError(OntogenError):
    """A query is malformed or refused."""
