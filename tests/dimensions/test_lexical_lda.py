import itertools
import json
import subprocess
import sys
from collections import Counter
from math import lgamma
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from gensim.interfaces import CorpusABC
from gensim.models import CoherenceModel, LdaModel
from gensim.models.basemodel import BaseTopicModel

from commtrust import ExpressionCorpus, InputError, LexicalLDA, Parameters
from commtrust.dimensions import sampler
from commtrust.dimensions.chain import Chain, documents

PLANTED = [
    (["fast", "slow", "quick"], ["shipping", "delivery", "postage"]),
    (["sturdy", "faulty", "new"], ["item", "product", "phone"]),
    (["polite", "helpful", "rude"], ["seller", "reply", "service"]),
]


def planted(comments=150, seed=0, shared=0.2):
    """Each comment speaks of two dimensions, sometimes with a modifier that they all share."""
    rng = np.random.default_rng(seed)
    rows = []
    for row in range(comments):
        for k in rng.choice(3, 2, replace=False):
            modifiers, heads = PLANTED[k]
            modifier = "great" if rng.random() < shared else rng.choice(modifiers)
            rows.append((row, str(modifier), str(rng.choice(heads)), rng.random() < 0.05, k))
    return pd.DataFrame(rows, columns=["row", "modifier", "head", "negated", "truth"])


def table(*pairs):
    rows = [(row, *pair.split(), False) for row, comment in enumerate(pairs) for pair in comment.split(", ")]
    return pd.DataFrame(rows, columns=["row", "modifier", "head", "negated"])


def equation_5(i, z, tokens, links, K, strength):
    everyone = [sampler.Expression(*token, topic + 1) for token, topic in zip(tokens, z, strict=True)]
    model = sampler.Model(K, len({head for _, head in tokens}), links, strength)
    return list(sampler.equation_5(*tokens[i], everyone[:i] + everyone[i + 1 :], model).values())


def test_the_literal_sampler_gives_the_case_that_notebook_03_works_by_hand():
    others = ["fast shipping 1", "fast delivery 1", "great shipping 1", "great item 2", "sturdy item 2"]
    others = [sampler.Expression(modifier, head, int(topic)) for modifier, head, topic in map(str.split, others)]
    model = sampler.Model(K=2, V=3, cannot_link=[{"item", "delivery"}], strength=0.5, alpha=1, beta=1)
    assert [sampler.equation_4(k, "great", "delivery", others, model) for k in (1, 2)] == pytest.approx([1 / 6, 1 / 10])
    assert sampler.equation_5("great", "delivery", others, model) == pytest.approx({1: 5 / 6, 2: 1 / 6})
    assert [sampler.draw({1: 0.8, 2: 0.2}, 2, uniform) for uniform in (0.19, 0.21)] == [2, 1]


def tokens_and_links(expressions):
    comments = expressions.groupby("row")["head"].agg(set)
    shared = Counter(pair for heads in comments for pair in itertools.permutations(heads, 2))
    links = [set(pair) for pair, count in shared.items() if count >= max(3, 0.001 * len(comments))]
    return list(zip(documents(expressions), expressions["head"], strict=True)), links


@pytest.mark.parametrize(("strength", "K"), [(0, 4), (0.5, 3), (0.5, 10), (1, 5)])
@pytest.mark.parametrize("with_prior", [False, True])
def test_the_fast_sampler_makes_the_same_draws_as_the_literal_one(strength, K, with_prior):
    expressions = planted(30, shared=0.6)
    kinds = np.array([np.resize(kind, K) for kind in ([1], [0, 1, *[0] * K], [3, 0, 1, 0.2])])
    prior = kinds[np.random.default_rng(0).integers(3 if with_prior else 1, size=len(expressions))]
    chain = Chain(expressions, 30, K, Parameters.of(cannot_link=strength, alpha=0.4, beta=0.3), prior)
    order = np.argsort(chain.position)
    tokens, links = tokens_and_links(expressions.iloc[order])
    assert links
    model = sampler.Model(K, expressions["head"].nunique(), links, strength, alpha=0.4, beta=0.3)
    literal = [sampler.Expression(*token, topic + 1) for token, topic in zip(tokens, chain.z.tolist(), strict=True)]
    is_free = np.count_nonzero(prior[order], axis=1) > 1
    for _ in range(6):
        chain.sweep()
        uniforms = np.zeros(len(literal))  # An expression with no choice takes no random number.
        uniforms[is_free] = chain.uniform(is_free.sum())
        literal = sampler.sweep(literal, model, uniforms, prior[order])
        assert chain.z.tolist() == [expression.topic - 1 for expression in literal]


def log_joint(tokens, z, K, alpha, beta):
    V = len({head for _, head in tokens})
    modifiers, heads = zip(*tokens, strict=True)
    total = 0.0
    for owners, draws, size, prior in ((z, heads, V, beta), (modifiers, z, K, alpha)):
        total += sum(lgamma(n + prior) - lgamma(prior) for n in Counter(zip(owners, draws, strict=True)).values())
        total -= sum(lgamma(n + size * prior) - lgamma(size * prior) for n in Counter(owners).values())
    return total


def test_at_strength_0_it_samples_the_enumerated_posterior():
    expressions = table("fast post", "fast post", "fast reply", "good item", "good reply")
    tokens, _ = tokens_and_links(expressions)
    states = list(itertools.product(range(2), repeat=5))
    exact = np.exp([log_joint(tokens, z, 2, 0.5, 0.3) for z in states])
    chain, seen = Chain(expressions, 5, 2, Parameters.of(cannot_link=0, alpha=0.5, beta=0.3)), Counter()
    for _ in range(20_000):
        chain.sweep()
        seen[tuple(chain.z[chain.position].tolist())] += 1
    assert [seen[z] / 20_000 for z in states] == pytest.approx(exact / exact.sum(), abs=0.012)
    assert chain.log_likelihood() == pytest.approx(log_joint(tokens, chain.z[chain.position], 2, 0.5, 0.3))


@pytest.fixture(scope="module")
def model():
    return LexicalLDA(ExpressionCorpus(planted()), num_topics=3, iterations=200, random_state=1)


def test_it_recovers_planted_dimensions(model):
    found = {frozenset(heads.index) for _, heads in model.head_topics().groupby(model.head_topics())}
    assert found == {frozenset(heads) for _, heads in PLANTED}
    assert (pd.crosstab(model.expression_topics(), planted()["truth"]) > 0).sum().tolist() == [1, 1, 1]


def test_the_likelihood_rises_from_the_random_start(model):
    assert (model.trace.index[0], model.trace.index[-1]) == (0, 200)
    assert model.trace.iloc[-1] > model.trace.iloc[0] + 1


def test_counts_add_up_and_topics_are_distributions(model):
    assert model.head_counts().sum(axis=1).to_dict() == planted()["head"].value_counts().to_dict()
    assert model.get_topics().sum(axis=1) == pytest.approx(1)


def test_one_update_is_shown_with_the_terms_of_equation_5(model):
    tokens, links = tokens_and_links(planted())
    z = model.chain.z[model.chain.position].tolist()
    updates = [model.gibbs_update(i) for i in range(30)]
    assert any(update["votes"].any() for update in updates)
    for i, update in enumerate(updates):
        assert update["eq4"].to_numpy() == pytest.approx(equation_5(i, z, tokens, links, 3, 0))
        assert update["eq5"].to_numpy() == pytest.approx(equation_5(i, z, tokens, links, 3, 0.5))


@pytest.mark.parametrize(("comments", "linked"), [(None, ["post"]), (3000, ["post"]), (3001, [])])
def test_heads_cannot_link_when_they_share_three_comments_and_a_thousandth(comments, linked):
    expressions = table(*["good item, fast post"] * 3, *["good item, nice item, low price"] * 2)
    assert LexicalLDA(ExpressionCorpus(expressions, comments), 2, 1).cannot_link_heads("item") == linked


def test_a_negated_modifier_is_a_document_of_its_own():
    corpus = ExpressionCorpus(table("good item", "good item", "good seller").assign(negated=[False, False, True]))
    assert (corpus.modifiers, list(corpus)) == (["good", "not-good"], [[(0, 2)], [(1, 1)]])


def test_the_seed_decides_the_result_and_the_order_of_rows_does_not():
    expressions = planted(shared=0.7)
    prior = np.random.default_rng(0).integers(1, 3, (len(expressions), 5))
    order = np.random.default_rng(1).permutation(len(expressions))

    def fit(rows, seed):
        corpus = ExpressionCorpus(expressions.iloc[rows])
        return LexicalLDA(corpus, 5, 20, random_state=seed, prior=prior[rows]).expression_topics()

    assert (fit(order, 0) == fit(np.sort(order), 0)[order]).all()
    assert (fit(order, 0) != fit(order, 1)).any()


def test_fixed_expressions_stay_and_draw_the_others_to_their_topics():
    expressions = planted()
    seeds = expressions["head"].isin(["shipping", "item", "seller"]).to_numpy()
    prior = np.where(seeds[:, None], np.eye(3)[expressions["truth"]], 1)
    model = LexicalLDA(ExpressionCorpus(expressions), 3, 100, prior=prior)
    assert len(model.chain.runs) == len(expressions[~seeds].groupby(["modifier", "negated", "head"]))
    assert (model.expression_topics() == expressions["truth"]).all()


def test_a_seller_is_fitted_as_if_alone(tmp_path):
    sellers = {name: planted(size, seed, 0.6) for seed, (name, size) in enumerate({"b": 60, "a": 1, "c": 90}.items())}
    market = pd.concat(sellers, names=["seller", None]).reset_index(0).sample(frac=1, random_state=0)
    sizes = pd.Series({"a": 1, "b": 9000, "c": 90, "silent": 4})
    LexicalLDA(ExpressionCorpus(market, sizes), 4, 30, random_state=2).save(tmp_path / "market")
    together = LexicalLDA.load(tmp_path / "market")
    market["topic"] = together.chain.topics_by_head()
    assert together.head_topics()[market["seller"] + ": " + market["head"]].tolist() == market["topic"].tolist()
    for name, own in market.groupby("seller"):
        alone = LexicalLDA(ExpressionCorpus(sellers[name], sizes[name]), 4, 30, random_state=2)
        assert own["topic"].tolist() == alone.head_topics()[own["head"]].tolist()


def test_an_empty_corpus_and_a_single_topic_work(tmp_path):
    empty = planted().head(0)
    LexicalLDA(ExpressionCorpus(empty), 3, 5, prior=np.ones((0, 3))).save(tmp_path / "empty")
    model = LexicalLDA.load(tmp_path / "empty")
    assert (len(model.expression_topics()), len(model.head_topics()), model.get_topics().shape) == (0, 0, (3, 0))
    assert len(LexicalLDA(ExpressionCorpus(empty.assign(seller="a"), {"a": 1})).expression_topics()) == 0
    assert not LexicalLDA(ExpressionCorpus(planted()), 1, 5, cannot_link=1).expression_topics().any()


def test_gensim_takes_the_corpus_and_the_model(model):
    corpus = model.corpus
    assert isinstance(corpus, CorpusABC) and isinstance(model, BaseTopicModel)
    theirs = LdaModel(corpus, num_topics=3, id2word=corpus.dictionary, random_state=0)
    assert theirs.get_topics().shape == model.get_topics().shape
    for measure in ("u_mass", "c_v"):
        coherence = CoherenceModel(model, corpus=corpus, texts=corpus.texts, coherence=measure, topn=3, processes=1)
        assert np.isfinite(coherence.get_coherence())
    head, probability = model.show_topic(0)[0]
    assert model.print_topics(2)[0][1].startswith(f'{probability:.3f}*"{head}"')
    assert len(model.show_topics(-1, formatted=False)) == 3


def test_a_model_and_a_corpus_save_and_load(model, tmp_path):
    model.save(tmp_path / "a model")
    loaded = LexicalLDA.load(tmp_path / "a model")
    assert (loaded.get_topics() == model.get_topics()).all()
    assert (loaded.expression_topics() == model.expression_topics()).all()
    assert loaded.trace.equals(model.trace) and loaded.gibbs_update(3).equals(model.gibbs_update(3))
    model.corpus.save(tmp_path / "corpus")
    assert list(ExpressionCorpus.load(tmp_path / "corpus")) == list(model.corpus)
    with pytest.raises(InputError, match="a corpus, not a model"):
        LexicalLDA.load(tmp_path / "corpus")


def test_a_model_saved_in_format_1_loads():
    loaded = LexicalLDA.load(Path(__file__).parents[1] / "stored" / "format_1_model.npz")
    fitted = LexicalLDA(ExpressionCorpus(planted(20)), 3, 20, random_state=1)
    assert loaded.head_counts().equals(fitted.head_counts()) and loaded.gibbs_update(3).equals(fitted.gibbs_update(3))
    assert (loaded.expression_topics() == fitted.expression_topics()).all()


def test_other_files_are_refused(tmp_path):
    np.savez(tmp_path / "newer.npz", json=np.bytes_(json.dumps({"format": 2})))
    np.savez(tmp_path / "pickled.npz", json=np.array([{}]))
    for name, message in (("newer.npz", "format 2"), ("pickled.npz", "not a saved"), ("absent", "not a saved")):
        with pytest.raises(InputError, match=message):
            LexicalLDA.load(tmp_path / name)


@pytest.mark.parametrize(
    "bad",
    [{"cannot_link": 1.5}, {"beta": 0}, {"num_topics": 0}, {"prior": np.zeros((1, 7))}, {"prior": np.ones((2, 7))}],
)
def test_a_bad_setting_is_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        LexicalLDA(ExpressionCorpus(table("good item")), **bad)


def test_a_missing_column_is_named():
    with pytest.raises(InputError, match="'negated'"):
        ExpressionCorpus(table("good item").drop(columns="negated"))


def test_opening_a_result_does_not_pay_for_gensim_or_numba():
    code = "import sys, commtrust.result, commtrust.dimensions; print('gensim' in sys.modules, 'numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "False"]
