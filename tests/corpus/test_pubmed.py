import pytest

from ontolink.corpus import Deletion, Document, Skipped
from ontolink.errors import InputError
from tests.corpus.samples import article, article_set


def test_markup_inside_an_abstract_keeps_all_its_text(read):
    abstract = (
        "CO<sub>2</sub> in <i>E. coli</i> is <mml:math><mml:mi>x</mml:mi></mml:math> &lt; 5&nbsp;%."
    )
    [found] = read(article_set(article(title="The <b>lung</b> at rest", abstract=abstract)))
    assert (found.title, found.text) == ("The lung at rest", "CO2 in E. coli is x < 5\xa0%.")


def test_sections_are_all_kept_apart(read):
    abstract = '<AbstractText Label="AIM">Lung</AbstractText><AbstractText>cancer</AbstractText>'
    assert read(article_set(article(abstract=abstract)))[0].text == "Lung\ncancer"


@pytest.mark.parametrize("date", ["1998 Dec-1999 Jan", "Winter 1998", "1998-1999"])
def test_a_medline_date_gives_its_first_year(read, date):
    assert read(article_set(article(date=f"<MedlineDate>{date}</MedlineDate>")))[0].year == 1998


def test_deletions_and_revisions_come_in_order(read):
    deletion = "<DeleteCitation><PMID>1</PMID><PMID>3</PMID></DeleteCitation>"
    first, again, *deleted = read(article_set(article(2, "Old"), article(2, "New"), deletion))
    assert (first.id, again.id, again.title) == ("PMID:2", "PMID:2", "New")
    assert deleted == [Deletion("PMID:1"), Deletion("PMID:3")]


def test_a_book_is_read(read):
    book = (
        "<PubmedBookArticle><BookDocument><PMID>5</PMID><Book><BookTitle>Reviews</BookTitle>"
        "<PubDate><Year>1993</Year></PubDate><AuthorList><Author/></AuthorList></Book>"
        "<ArticleTitle>Gout</ArticleTitle><AuthorList><Author/></AuthorList>"
        "<Abstract><AbstractText>Urate.</AbstractText></Abstract><ReferenceList><Reference>"
        "<ArticleIdList><ArticleId IdType='pmc'>PMC1</ArticleId></ArticleIdList>"
        "</Reference></ReferenceList></BookDocument></PubmedBookArticle>"
    )
    assert read(article_set(book)) == [Document("PMID:5", "Gout", "Urate.", "", 1993, "pubmed")]


def test_ids_and_keywords_are_the_articles_own(read):
    ids = "<ArticleId IdType='doi'>10.1000/AB</ArticleId><ArticleId IdType='pmc'>PMC7</ArticleId>"
    more = (
        "<DescriptorName>Lung</DescriptorName><Keyword>cough</Keyword>"
        "<CommentsCorrections RefType='CommentIn'><PMID>9</PMID></CommentsCorrections>"
    )
    [found] = read(article_set(article(ids=ids, more=more)))
    assert (found.id, found.aliases) == ("PMID:1", ("DOI:10.1000/ab", "PMC:PMC7"))
    assert found.keywords == "Lung\ncough"


def test_retractions_and_errata_are_left_out_unless_asked_for(read):
    content = article_set(
        article(1, more="<PublicationType>Retracted Publication</PublicationType>"),
        article(2, "RETRACTED: Asthma"),
        article(3, more="<PublicationType>Published Erratum</PublicationType>"),
        article(4, "Correction of scoliosis"),
        article(5, "Retracted eardrums in children"),
    )
    one, two, three, *kept = read(content)
    assert [one, two] == [Deletion("PMID:1", "retracted"), Deletion("PMID:2", "retracted")]
    assert three == Skipped("erratum or retraction notice", "record 3")
    assert [each.id for each in kept] == ["PMID:4", "PMID:5"]
    assert {type(each) for each in read(content, keep_retracted=True)} == {Document}


@pytest.mark.parametrize(
    "bad",
    [
        article(2, "R & D"),
        article(2).replace("</PubmedArticle>", ""),
        article(2).replace("<PubmedArticle>", ""),
    ],
)
def test_a_malformed_record_costs_only_itself(read, bad):
    first, skipped, last = read(article_set(article(1), bad, article(3)))
    assert (first.id, last.id) == ("PMID:1", "PMID:3")
    assert skipped == Skipped("malformed XML", "record 2")


def test_comments_are_not_records(read):
    content = article_set(f"<!-- {article(1)} -->", article(2, "<![CDATA[</PubmedArticle>]]>"))
    assert [(each.id, each.title) for each in read(content)] == [("PMID:2", "</PubmedArticle>")]


def test_records_straddle_chunks(read, monkeypatch):
    monkeypatch.setattr("ontolink.corpus.markup._CHUNK", 7)
    content = article_set(*(f"<!-- {n} -->" + article(n) for n in range(1, 30)))
    assert [each.id for each in read(content)] == [f"PMID:{n}" for n in range(1, 30)]


def test_a_declared_encoding_is_followed(read):
    prolog = '<?xml version="1.0" encoding="ISO-8859-1"?>'
    content = article_set(article(title="Sjögren"), prolog=prolog).encode("latin-1")
    assert read(content)[0].title == "Sjögren"


def test_a_file_that_ends_between_records_is_cut_short(read):
    with pytest.raises(InputError, match="cut short"):
        read(article_set(article()).replace("</PubmedArticleSet>", ""))
