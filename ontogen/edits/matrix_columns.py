"""The columns of the trace matrix, which a report writes and `ontogen edits` reads back."""

COVERAGE = "Coverage"
CUSTOMER_ID, CUSTOMER_TEXT = "Customer ID", "Customer text"
DESIGN_ID, DESIGN_TEXT = "Design ID", "Design text"
STATUS, SCORE, REASONS = "Link status", "Score", "Reasons"
DECISION = "Decision (accept/reject)"
CUSTOMER_DOCUMENT, DESIGN_DOCUMENT = "Customer document", "Design document"
# Identifiers repeat across modules, and Excel turns some into dates. These two stay certain.
CUSTOMER_IRI, DESIGN_IRI = "Customer IRI", "Design IRI"
COLUMNS = (
    *(COVERAGE, CUSTOMER_ID, CUSTOMER_TEXT, DESIGN_ID, DESIGN_TEXT),
    *(DECISION, STATUS, SCORE, REASONS),
    *(CUSTOMER_DOCUMENT, DESIGN_DOCUMENT, CUSTOMER_IRI, DESIGN_IRI),
)
ACCEPT, REJECT = "accept", "reject"
COMMENT = "Comment"
