import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pytest

import commtrust
from commtrust import InputError, Parameters, analysis, dimensions, domains
from commtrust.dimensions import discovery, examples, matching, meanings

SHOP = ["Swift shipping.", "Late delivery.", "Great price.", "Too expensive.", "Rude staff.", "Helpful staff."]


def cluster(texts, **parameters):
    p = Parameters.of(iterations=50, **parameters)
    comments = analysis.as_comments(texts).assign(seller="one")
    return dimensions.cluster(analysis.rate_comments(comments, p), comments, p)


def filed(texts, **parameters):
    """The dimensions of each comment's opinions."""
    opinions = cluster(texts, **parameters).query("rating != 0")
    return opinions.groupby("row")["dimension"].agg(lambda found: " ".join(sorted(set(found)))).tolist()


@pytest.mark.parametrize(
    ("domain", "expected"),
    [
        ("marketplace", {
            "Clear and fast communication.": "communication", "The quality of the packaging is poor.": "packaging",
            "Arrived quickly.": "delivery", "Expensive item.": "price", "The lamp stopped working.": "item",
        }),
        ("hotel", {"The bathroom was filthy.": "cleanliness", "Comfortable mattress.": "rooms"}),
        ("restaurant", {"The biryani was delicious.": "food", "Our waiter was rude.": "service"}),
        ("restaurant", {"Cosy decor.": "ambience", "Overpriced.": "price"}),
        (["battery", "screen", "delivery"], {
            "The display is too dim.": "screen", "It holds its charge well.": "battery", "बैटरी बहुत खराब है।": "battery",
        }),
        ({"food": ["dish", "meal"], "service": []}, {"खाना स्वादिष्ट था।": "food", "The waiter was rude.": "service"}),
    ],
    ids=str,
)  # fmt: skip
def test_opinions_go_where_a_reader_would_put_them(domain, expected):
    assert filed(expected, domain=domain) == list(expected.values())


WATCHES = {"strap": ["buckle"], "battery": ["charging"], "price": []}


@pytest.mark.parametrize(
    ("domain", "whole"),
    [
        ({"watch": ["overall"]} | WATCHES, "watch"),
        (WATCHES | {"overall_impression": []}, "overall_impression"),
        ({"goods": ["product"]} | WATCHES, "goods"),
        (WATCHES | {"acme/company": ["company"]}, "acme/company"),
        (WATCHES | {"location": ["place"], "delivery experience": [], "product packaging": []}, "other"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*fit no dimension")
def test_what_is_vague_or_has_no_dimension_belongs_to_the_whole(domain, whole):
    vague = ["Absolutely wonderful.", "I was so disappointed.", "The sound is tinny.", "It is easy to use."]
    particular = {"The strap is flimsy.": "strap", "It holds its charge well.": "battery", "Overpriced.": "price"}
    assert filed([*vague, *particular], domain=domain) == [whole] * len(vague) + list(particular.values())


def test_a_circumstance_is_no_part_of_the_whole():
    found = filed(["Late delivery.", "Lovely watch.", "Flimsy strap."], domain={"watch": ["overall"]} | WATCHES)
    assert found == ["other", "watch", "strap"]


def test_a_centre_moves_towards_the_opinions_that_match_it():
    comments = analysis.as_comments(["The wristband is flimsy."] * 20)
    rated, matcher = analysis.rate_comments(comments, Parameters.of()), matching.Matcher(WATCHES)
    before, said = matcher.centres, meanings.of_expressions(rated[rated["rating"] != 0])[0]
    matcher.move_centres([rated], [matcher.clues(rated, comments)])
    assert matcher.centres[0] @ said > max(before[0] @ said, 0.95)
    assert matcher.centres[1:] == pytest.approx(before[1:], abs=1e-6)


def test_only_its_own_sentence_gives_an_opinion_a_clue():
    texts = ["😀 Buckle\nAwful. Price", "", "खराब। Awful, that buckle!", "Awful buckle"]
    rated = pd.DataFrame({"row": [2, 0, 3], "modifier_at": pd.array([6, 9, None]), "rating": -1})
    clues = matching.Matcher(WATCHES).clues(rated.assign(modifier="awful", head="it"), analysis.as_comments(texts))
    assert clues[:, 0] == pytest.approx([matching.IN_SENTENCE, 0, 0], abs=0.1)


def test_a_long_comment_is_not_copied_for_each_of_its_opinions():
    comments = analysis.as_comments(["good " * 4000])
    rated = pd.DataFrame({"row": 0, "modifier_at": range(0, 20_000, 5), "rating": 1, "modifier": "good", "head": "it"})
    matcher = matching.Matcher(WATCHES)
    tracemalloc.start()
    matcher.clues(rated, comments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5e6  # A copy for each would take 80 MB.


def test_a_listed_word_decides():
    domain = {"kitchen": ["soup"], "bakery": ["cake", "bread"], "bar": ["sandwich"]}
    assert filed(["Lovely cake.", "Tasty soup.", "Great sandwiches."], domain=domain) == ["bakery", "kitchen", "bar"]


def test_what_fits_no_dimension_is_other_and_much_of_it_is_reported():
    with pytest.warns(UserWarning, match="67% of the opinions fit no dimension.*'swift shipping'"):
        found = filed(["Swift shipping.", "Great price.", "Honest seller."] * 2, domain={"honesty": ["honest"]})
    assert found[:3] == ["other", "other", "honesty"]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert "other" not in filed(SHOP)


def test_a_file_a_file_by_language_and_a_dict_are_one_domain(tmp_path):
    words = {"food": ["dish", "खाना"], "no": []}
    for text in ("food: [dish, खाना]\nno:", "en:\n  food: dish\n  no: []\nhi:\n  food: [खाना]", domains.to_yaml(words)):
        (tmp_path / "café.yaml").write_text(text, encoding="utf-8")
        assert domains.dimension_words(Parameters.of(domain=tmp_path / "café.yaml")) == words
    assert domains.dimension_words(Parameters.of(**Parameters.of(domain=words).model_dump(mode="json"))) == words


@pytest.mark.parametrize(
    "domain", [{}, [], {"other": []}, {"food": [1]}, {1: []}, {"food": {"dish": []}}, {"en": []}, 3, {"food": "0.5"}]
)
def test_a_bad_domain_is_refused(domain):
    with pytest.raises(InputError, match="domain"):
        Parameters.of(domain=domain)


@pytest.mark.parametrize("parameters", [{}, {"K": 3}, {"method": "paper"}], ids=str)
def test_clustering_changes_no_rating_and_the_order_of_comments_changes_nothing(parameters):
    p, texts = Parameters.of(**parameters), SHOP * 3
    found = cluster(texts, **parameters)
    rated = analysis.rate_comments(analysis.as_comments(texts), p)
    assert found[["rating", "warmth"]].equals(rated[["rating", "warmth"]])
    pairs = [sorted(zip(t["phrase"], t["dimension"], strict=True)) for t in (found, cluster(texts[::-1], **parameters))]
    assert pairs[0] == pairs[1]


def test_the_sampler_settles_an_unsure_opinion_by_the_company_that_its_words_keep():
    rated = pd.DataFrame({"row": range(21), "modifier": "good", "negated": False, "rating": 1})
    rated["head"] = ["zorb"] * 10 + ["quux"] * 10 + ["quux"]
    log_odds = np.array([[5, 0]] * 10 + [[0, 5]] * 10 + [[0.2, 0]])
    assert dimensions.sample_topics(rated, log_odds, 21, Parameters.of(iterations=50)).tolist() == [0] * 10 + [1] * 11


def test_examples_teach_what_the_names_cannot_say():
    domain = ["team a", "team b"]
    taught = ["Quick delivery.", "Slow shipping.", "Arrived late.", "Fair price.", "Overpriced.", "Good value."]
    for first, second in (domain, domain[::-1]):
        labels = [f"{name}{sign}" for name, signs in ((first, "+--"), (second, "+-+")) for sign in signs]
        table = pd.DataFrame({"comment": taught * 5, "labels": labels * 5})
        assert filed(SHOP[:4], domain=domain, examples=table) == [first, first, second, second]


def test_labels_end_at_their_signs_and_unknown_ones_are_refused():
    table = pd.DataFrame({"comment": ["a", "b", "c"], "labels": ["check-in− room size+", "", "check-in+,other-"]})
    found = examples.read(table, ["check-in", "room size"])["labels"].tolist()
    assert found == [["check-in-", "room size+"], [], ["check-in+", "other-"]]
    with pytest.raises(InputError, match="Row 0 .* 'check-in-'"):
        commtrust.analyze(pd.DataFrame({"seller": ["a"], "comment": ["Good"]}), examples=table)


def test_discovered_dimensions_are_named_by_their_words_and_make_a_domain(tmp_path):
    found = cluster(SHOP * 4, K=3)
    names = found.groupby("row")["dimension"].first().tolist()[:6]
    assert names[::2] == names[1::2]
    assert "delivery" in names[0] and "price" in names[2] and "staff" in names[4]
    (tmp_path / "found.yaml").write_text(domains.to_yaml(discovery.domain(found)), encoding="utf-8")
    assert filed(SHOP, domain=tmp_path / "found.yaml") == names


def test_the_papers_dimensions_are_numbered_and_a_tiny_file_has_no_more_than_it_can_fill():
    assert cluster(SHOP, method="paper")["dimension"].str.fullmatch(r"dimension [1-7]").all()
    assert filed(["Great price."], K=30) == ["price"]
    assert cluster(["the"], K=3).empty


@pytest.mark.slow
def test_profiles_hold_across_seeds_and_would_not_with_random_dimensions(example_result):
    """The ranking cannot show this: dimensions cancel out of it."""
    result, p = example_result, Parameters.of(seed=1)
    again = dimensions.cluster(analysis.rate_comments(result.comments, p), result.comments, p)
    shuffled = again.assign(dimension=np.random.default_rng(0).permutation(again["dimension"]))

    def distance(expressions):
        profiles = commtrust.trust.score(expressions, result.comments, p)[1]
        both = profiles.merge(result.profiles, on=["seller", "dimension"])
        return (both["trust_x"] - both["trust_y"]).abs().max()

    assert distance(again) < 0.02 and distance(shuffled) > 0.05
