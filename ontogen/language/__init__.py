"""All that knows English or German.

`tokens`, `sentences`, `quantities`, `morphology` and `modality` work on plain text and load no
model. `parsed` joins the same tokens with the parser's view of them.
"""
