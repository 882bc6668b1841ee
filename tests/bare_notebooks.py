"""Notebooks 00 to 05 with the calls and none of the teaching, for testing the runner quickly."""

import nbformat

from commtrust.runs import steps

IMPORTS = "from commtrust import analysis, dimensions, parsing, preprocessing, reading, runs, trust"
BODIES = {
    "01_preprocessing": """comments = preprocessing.screen(reading.read_comments(run.file, p), p)
run.write(comments=comments, sentences=preprocessing.split_sentences(comments, p))""",
    "02_extraction": """parses = parsing.parse(run.read("sentences"), p)
run.write(parses=parses, rated=analysis.rated_expressions(parses, p))""",
    "03_lexical_lda": 'run.write(expressions=dimensions.cluster(run.read("rated"), run.read("comments"), p))',
    "04_trust": """ranking, profiles = trust.score(run.read("expressions"), run.read("comments"), p)
run.write(ranking=ranking, profiles=profiles)
run.write_themes()
from commtrust.plots import theme
theme.figure("Trust of ../x, by rank", "")[0]""",
}
# Notebook 03 goes wrong in the way that the environment asks for.
TROUBLE = """
import os, pathlib, time
import pandas as pd

def fill_the_disk(table, path):
    path.write_bytes(b"PAR1")
    raise OSError(28, "No space left on device")

match os.environ.get("TROUBLE"):
    case "hang":
        pathlib.Path("../kernel.pid").write_text(str(os.getpid()))
        time.sleep(120)
    case "full disk":
        pd.DataFrame.to_parquet = fill_the_disk
    case "out of memory":
        os._exit(137)
"""


def write_notebook(path, parameters, *cells):
    first = nbformat.v4.new_code_cell(parameters, metadata={"tags": ["parameters"]})
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": kernelspec})
    notebook.cells = [first, *map(nbformat.v4.new_code_cell, cells)]
    nbformat.write(notebook, path)


def write_all(folder):
    for step in steps.STEPS:
        body = BODIES.get(step, "run.result()")
        parameters = "\n".join(['out = "my_run"', *(f"{name} = None" for name in steps.parameters_of(step))])
        opening = f'{IMPORTS}\n\nrun = runs.Run("{step}", globals())\np = run.parameters'
        trouble = [TROUBLE] if step == "03_lexical_lda" else []
        write_notebook(folder / f"{step}.ipynb", parameters, opening, *trouble, body)
