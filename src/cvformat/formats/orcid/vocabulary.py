"""The values that ORCID's API knows, and how ours correspond to them. The XSD takes any string in their place."""

from cvformat.model import WorkType

BULK_SIZE = 100
MAX_WORKS = 10_000  # On one record.
YEARS = range(1900, 2101)

# The first type of a row is the one that is written.
_WORK_TYPES = {
    WorkType.ARTICLE_JOURNAL: "journal-article",
    WorkType.PAPER_CONFERENCE: "conference-paper conference-abstract conference-output",
    WorkType.BOOK: "book edited-book conference-proceedings translation",
    WorkType.CHAPTER: "book-chapter",
    WorkType.ARTICLE: "preprint working-paper",
    WorkType.THESIS: "dissertation-thesis dissertation",
    WorkType.REPORT: "report manual data-management-plan clinical-study",
    WorkType.REVIEW_BOOK: "book-review",
    WorkType.REVIEW: "review",
    WorkType.ARTICLE_MAGAZINE: "magazine-article",
    WorkType.ARTICLE_NEWSPAPER: "newspaper-article newsletter-article",
    WorkType.ENTRY_DICTIONARY: "dictionary-entry",
    WorkType.ENTRY_ENCYCLOPEDIA: "encyclopedia-entry",
    WorkType.DATASET: "data-set",
    WorkType.SOFTWARE: "software research-tool",
    WorkType.PATENT: "patent invention",
    WorkType.SPEECH: "conference-presentation conference-poster lecture-speech public-speech",
    WorkType.WEBPAGE: "website online-resource",
    WorkType.POST_WEBLOG: "blog-post",
    WorkType.STANDARD: "standards-and-policy technical-standard",
    WorkType.PERIODICAL: "journal-issue",
    WorkType.PERFORMANCE: "artistic-performance",
    WorkType.MUSICAL_SCORE: "musical-composition",
    WorkType.SONG: "sound",
    WorkType.GRAPHIC: "image design",
    WorkType.MAP: "cartographic-material",
    WorkType.MOTION_PICTURE: "moving-image",
    WorkType.DOCUMENT: "other annotation disclosure learning-object license physical-object registered-copyright "
    "research-technique spin-off-company supervised-student-publication test trademark transcription undefined",
}
READ_TYPES = {name: type_ for type_, names in _WORK_TYPES.items() for name in names.split()}
WRITTEN_TYPES = {type_: names.split()[0] for type_, names in _WORK_TYPES.items()}
API_TYPES = READ_TYPES.keys() - {"dissertation", "undefined"}  # Those two are only found in old data.
GENRES = {"conference-poster": "Poster", "working-paper": "Working paper"}

# Each kind of post, with the field of a person that lists it.
POST_LISTS = {"education": "education", "employment": "employment", "distinction": "distinctions", "service": "service"}
# Kinds of post that ORCID's website shows in one list with another kind.
FINER_KINDS = {"education": "qualification", "distinction": "invited-position", "service": "membership"}

ID_TYPES = frozenset(
    "agr ark arxiv asin asin-tld authenticusid bibcode cba cgn cienciaiul cit cstr ctx dnb doi eid emdb empiar "
    "ethos grant_number hal handle hir isbn ismn issn jfm jstor k10plus kuid lccn lensid mr oclc ol osti other-id "
    "pat pdb pmc pmid ppr proposal-id raid rfc rrid source-work-id ssrn uri urn wosuid zbl".split()
)
RELATIONSHIPS = frozenset(("self", "part-of", "version-of", "funded-by"))
FUNDED_BY_ID_TYPES = frozenset(("grant_number", "proposal-id", "uri", "doi"))
ORGANIZATION_ID = "organization/disambiguated-organization/disambiguated-organization-identifier"  # A path.
ORGANIZATION_ID_SOURCE = "organization/disambiguated-organization/disambiguation-source"
ORGANIZATION_ID_SOURCES = frozenset(("ROR", "FUNDREF", "RINGGOLD", "GRID", "LEI"))
FUNDING_TYPES = frozenset(("grant", "contract", "award", "salary-award"))
CITATION_TYPES = frozenset(
    ["bibtex", "ris"] + [f"formatted-{style}" for style in "unspecified apa harvard ieee mla vancouver chicago".split()]
)
WORK_ROLES = frozenset(
    "author assignee editor chair-or-translator co-investigator co-inventor graduate-student other-inventor "
    "principal-investigator postdoctoral-researcher support-staff".split()
)
CREDIT_ROLE_PREFIX = "http://credit.niso.org/contributor-roles/"

LANGUAGES = frozenset(
    "aa ab ae af ak am an ar as av ay az ba be bg bh bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee el "
    "en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha hi ho hr ht hu hy hz ia ie ig ii ik in io is it iu iw "
    "ja ji jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mo mr ms mt "
    "my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm "
    "sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yo za zh_CN "
    "zh_TW zu".split()
)
# Where ORCID's code is not that of ISO 639-1 today.
LANGUAGE_SPELLINGS = {"he": "iw", "id": "in", "yi": "ji", "zh-CN": "zh_CN", "zh-TW": "zh_TW"}
COUNTRIES = frozenset(
    "AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW BY BZ "
    "CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO "
    "FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE "
    "JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO "
    "MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW "
    "PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM "
    "TN TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS XK YE YT ZA ZM ZW".split()
)
