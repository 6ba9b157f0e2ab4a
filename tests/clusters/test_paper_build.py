import pytest

REQUIREMENTS = [
    f"The {thing} shall be {verb}."
    for verb, things in [
        ("parked", ["car", "truck", "motorcycle"]),
        ("measured", ["voltage", "temperature", "pressure"]),
    ]
    for thing in things
]


@pytest.mark.parametrize("clustering", ["kmeans", "complete"])
def test_the_paper_method_builds_a_taxonomy_with_wordnet(build, clustering):
    store = build(REQUIREMENTS, method="paper", clustering=clustering)
    rows = store.select(
        """SELECT ?parent { ?link req:child/skos:prefLabel "truck"@en ;
            req:parent/skos:prefLabel ?parent ; req:method "cluster subsumer" }"""
    )
    assert rows == [{"parent": "motor vehicle"}]
