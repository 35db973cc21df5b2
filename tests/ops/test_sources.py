"""Merging what the readers make of whole files."""

import re
from dataclasses import replace

import pytest

import cvformat

PAPER = "title={Growth of moss on walls}, author={Okafor, Ada and Lind, Jonas}, year=2020"


@pytest.mark.parametrize(
    ("kind", "fields", "count"),
    [
        ("article", "journal={Advances in neural information processing systems}, volume=33", 1),
        ("article", "journal={arXiv preprint arXiv:2001.01234}", 1),
        ("misc", "eprint={2001.01234}, archivePrefix={arXiv}", 1),
        ("misc", "howpublished={bioRxiv}, doi={10.1101/2020.01.02.123456}", 1),
        ("techreport", "institution={arXiv}, url={https://arxiv.org/abs/2001.01234}", 1),
        ("unpublished", "note={Under review}", 1),
        ("misc", "", 1),
        ("article", "journal={Neural Computation}", 2),
        ("misc", "publisher={Google Patents}, note={US Patent App. 16/123,456}", 2),
        ("misc", "howpublished={U.S. Patent 10,123,456}", 2),
        ("patent", "number={10123456}", 2),
        ("misc", "howpublished={Invited talk, Brell College}", 2),
        ("unpublished", "note={Poster at Moss Week}", 2),
        ("phdthesis", "school={Brell College}", 2),
    ],
)
def test_a_conference_paper_and_other_bibtex_entries(kind, fields, count):
    paper = cvformat.parse(f"@inproceedings{{a, {PAPER}, booktitle={{NeurIPS}}}}", "bibtex")
    other = cvformat.parse(f"@{kind}{{b, {PAPER}, {fields}}}", "bibtex")
    assert len(cvformat.merge(other, paper).works) == count


def test_a_cv_and_its_own_bibtex_in_lower_case_with_initials(shared):
    def shortened(author):
        return replace(author, name=replace(author.name, given=re.sub(r"(\w)\w+", r"\1.", author.name.given)))

    cv = cvformat.read(shared / "corpus" / "core" / "liu.txt")
    works = tuple(replace(work, authors=tuple(map(shortened, work.authors))) for work in cv.works)
    copy = cvformat.parse(cvformat.dumps(replace(cv, works=works), "bibtex").text.lower(), "bibtex")
    assert len(cvformat.merge(copy, cv).works) == len(cv.works)
    assert [work.title for work in cvformat.merge(cv, copy).works] == [work.title for work in cv.works]
