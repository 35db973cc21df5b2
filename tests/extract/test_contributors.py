"""Typed lists of names, read within a reference."""

import pytest

import cvformat

REST = " (2019). Moss growth on the north walls of old churches. Journal of Urban Bryology, 42(3), 201-215."


def shown(text):
    (work,) = cvformat.parse("Publications\n\n" + text + REST, "text").works
    people = ["|".join(filter(None, (p.name.surname, p.name.given, p.name.suffix, *p.marks))) for p in work.authors]
    if work.authors_cut_at is not None:
        people.insert(work.authors_cut_at, "...")
    return "; ".join(people)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ada N. Okafor, Jonas Lind, and Wei Zhao", "Okafor|Ada N.; Lind|Jonas; Zhao|Wei"),
        ("Okafor, A. N., Lind, J., & van der Meer, P.", "Okafor|A. N.; Lind|J.; van der Meer|P."),
        ("Okafor AN, Tanaka-Ruiz P, de Vries J-P", "Okafor|A. N.; Tanaka-Ruiz|P.; de Vries|J.-P."),
        ("Okafor, Ada, Jonas Lind, and Wei Zhao", "Okafor|Ada; Lind|Jonas; Zhao|Wei"),
        ("Okafor, Ada; Lind, Jonas", "Okafor|Ada; Lind|Jonas"),
        ("Garcia Lind, Ada N. and Wei Zhao", "Garcia Lind|Ada N.; Zhao|Wei"),
        ("Conrad Moss, Priya Anjali, Jonas Lind", "Moss|Conrad; Anjali|Priya; Lind|Jonas"),
        ("Ada Okafor, Wenlong, Jonas Lind", "Okafor|Ada; Wenlong; Lind|Jonas"),
        ("A. Okafor*, J. Lind*†, W. Zhao", "Okafor|A.|*; Lind|J.|*|†; Zhao|W."),
        ("Okafor, A.,* Lind, J.", "Okafor|A.|*; Lind|J."),
        ("Jonas Lind, Jr., and Dr. Ada Okafor, PhD", "Lind|Jonas|Jr.; Okafor|Ada"),
        ("Lind Jr. JP, Okafor AN", "Lind|J. P.|Jr.; Okafor|A. N."),
        ("OKAFOR Ada, LIND Jonas", "OKAFOR|Ada; LIND|Jonas"),
        ("A. Okafor J. Lind, W. Zhao", "Okafor|A.; Lind|J.; Zhao|W."),
        ("Okafor, A., Lind, J., … Zhao, W.", "Okafor|A.; Lind|J.; ...; Zhao|W."),
        ("A. Okafor et al. (92 authors, including J. Lind)", "Okafor|A.; ...; Lind|J."),
        ("Wei Zhao, etc.", "Zhao|Wei; ..."),
        ("A. Okafor and the Moss Genome Consortium", "Okafor|A.; Moss Genome Consortium"),
        ("Lind JP, Okafor ANBC, Zhao W", "Lind|J. P.; Okafor|A. N. B. C.; Zhao|W."),
        ("Jonas LIND, Wei ZHAO", "LIND|Jonas; ZHAO|Wei"),
        ("Lind JP, Meer P van, Zhao W", "Lind|J. P.; van Meer|P.; Zhao|W."),
        ("Lind, J., Rocha, A. P. da.", "Lind|J.; da Rocha|A. P."),
        ("Ortega y Lind, J., da Rocha e Moss, A.", "Ortega y Lind|J.; da Rocha e Moss|A."),
        ("Ada Okafor⁺, Wei Zhao¹", "Okafor|Ada|⁺; Zhao|Wei|¹"),
        ("Lind JP, OkaforAN, Zhao W", "Lind|J. P.; Okafor|A. N.; Zhao|W."),
        ("J. Lind and W. Zhao edts", "Lind|J.; Zhao|W."),
        ("Okafor & von Holt", "Okafor; von Holt"),
        ("A. Navarro Okafor, B. B. Vieira de Lind", "Navarro Okafor|A.; Vieira de Lind|B. B."),
        ("J. Alan Lind, A. Okafor", "Lind|J. Alan; Okafor|A."),
        ("Okafor, Ada N. Jonas P. Lind, and Wei Zhao", "Okafor|Ada N.; Lind|Jonas P.; Zhao|Wei"),
        ("Okafor, A. Lind, J. Meer, P. Zhao, W. T.", "Okafor|A.; Lind|J.; Meer|P.; Zhao|W. T."),
        ("Okafor, A. N. Lind, Jonas", "Okafor|A. N.; Lind|Jonas"),
        ("Lind, J., Okafor, A.,N., Zhao, W.", "Lind|J.; Okafor|A. N.; Zhao|W."),
        ("J. Lind, W. Zhao, and A, Okafor", "Lind|J.; Zhao|W.; Okafor|A."),
        ("J. Lind, W. Zhao, and A. N.\nOkafor", "Lind|J.; Zhao|W.; Okafor|A. N."),
        ("J. Lind, A. Okafor, DOI", "Lind|J.; Okafor|A."),
        ("Lind, Jonas, Okafor, Ada N.)", "Lind|Jonas; Okafor|Ada N."),
        ("Jonas Lind / Ada Okafor", "Lind|Jonas; Okafor|Ada"),
        ("The MOSS/FERN Survey Consortium", "The MOSS/FERN Survey Consortium"),
        ("A. Okafor, Fundação Jonas de Lind", "Okafor|A.; Fundação Jonas de Lind"),
        ("Ada OKAFOR, Wei LI, Jun XUE", "OKAFOR|Ada; LI|Wei; XUE|Jun"),
        ("LI Wei, OKAFOR Ada N.", "LI|Wei; OKAFOR|Ada N."),
        ("LIU J, LI WT, OKAFOR A N", "LIU|J.; LI|W. T.; OKAFOR|A. N."),
        ("Lind JA, Okafor MAH", "Lind|J. A.; Okafor|M. A. H."),
        ("Zhao, Yang; Lin, Wu", "Zhao|Yang; Lin|Wu"),
        ("Okafor, Lindqvist, and Zhao", "Okafor; Lindqvist; Zhao"),
        ("OKAFOR, Ada. LIND, Jonas", "OKAFOR|Ada; LIND|Jonas"),
        ("Lindqvist Henry A., Okafor Maria and Petrov Laura B.", "Lindqvist|Henry A.; Okafor|Maria; Petrov|Laura B."),
        ("Lind JP, Schmidt Laura, Zhao W", "Lind|J. P.; Schmidt|Laura; Zhao|W."),
        ("Garcia Lind AN, Navarro Okafor J", "Garcia Lind|A. N.; Navarro Okafor|J."),
        ("Lind JP, Okafor A.McN. & Zhao W", "Lind|J. P.; Okafor|A.McN.; Zhao|W."),
        ("Lind JP, Okafor ANet al.", "Lind|J. P.; Okafor|A. N.; ..."),
        ("J. Lind, D. Etal, W. Zhao", "Lind|J.; Etal|D.; Zhao|W."),
        ("Lind, J., Okafor A.,N., Zhao, W.", "Lind|J.; Okafor|A. N.; Zhao|W."),
        ("Lind JP, Okafor MPH, Zhao W, MD", "Lind|J. P.; Okafor|M. P. H.; Zhao|W."),
        ("Jonas Lind, MD, Ada Okafor MPH", "Lind|Jonas; Okafor|Ada"),
        ("Navarro Lind MD, Zhao W", "Navarro Lind|M. D.; Zhao|W."),
        ("Lind, Jonas; Navarro Okafor, Nkem Ada; Zhao, Wei", "Lind|Jonas; Navarro Okafor|Nkem Ada; Zhao|Wei"),
        ("Okafor, Van Holt, & Lindqvist", "Okafor; Van Holt; Lindqvist"),
        ("Jonas Lind, Ada N\nOkafor, Wei Zhao", "Lind|Jonas; Okafor|Ada N.; Zhao|Wei"),
        ("Okafor, A. Lind J.P.", "Okafor|A.; Lind|J. P."),
        ("A. Okafor in J. Lind et al.", "Okafor|A.; Lind|J.; ..."),
        ("Lind, J., [40 coauthors, including Okafor, A.], Zhao, W.", "Lind|J.; ...; Okafor|A.; Zhao|W."),
        ("赵伟，欧阳明、林青.", "赵|伟; 欧阳|明; 林|青"),
    ],
)
def test_lists_of_names(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(("owner", "families"), [("Tavish Quillon", ["Quillon", "Schmidt"])])
def test_the_owner_shows_that_surnames_stand_first(owner, families):
    (work,) = cvformat.parse("Publications\n\nQuillon Tavish, Schmidt Oruna" + REST, "text", me=owner).works
    assert [person.name.family for person in work.authors] == families
