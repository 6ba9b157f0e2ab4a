"""Pictures of a built ontology."""

from ontogen.reports.graph_drawing import Drawing
from ontogen.reports.graph_rules import rule_graph
from ontogen.reports.graph_taxonomy import taxonomy_graph

__all__ = ["Drawing", "rule_graph", "taxonomy_graph"]
