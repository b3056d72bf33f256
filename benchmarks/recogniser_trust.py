"""The value for `recogniser_trust`: precision from raw text, over that with proteins given.

    python benchmarks/recogniser_trust.py TRAIN_FOLDER

The abstracts are the tenth of the training set that the recogniser was not fitted on. The extractor
was, which raises both precisions.
"""

import sys
from pathlib import Path

import spacy_joint_events
from spacy_joint_events.evaluation.counts import score_events
from spacy_joint_events.formats.files import text_files
from spacy_joint_events.formats.standoff.file_sets import read_gold
from spacy_joint_events.training.bundle import predict
from spacy_joint_events.training.corpora.examples import hold_out

if __name__ == "__main__":
    _, held_out = hold_out(text_files(Path(sys.argv[1])), every=10)
    nlp, gold = spacy_joint_events.load(), [read_gold(path) for path in held_out]
    raw, given = (
        score_events(list(zip(gold, predict(nlp, gold, given=each), strict=True))).total.precision
        for each in (False, True)
    )
    print(f"{len(gold)} abstracts: {raw:.3f} / {given:.3f} = {raw / given:.2f}")
