<?xml version="1.0" encoding="utf-8"?>
<PubmedArticleSet>
<PubmedArticle>
  <MedlineCitation>
    <PMID Version="1">1</PMID>
    <DateRevised><Year>2020</Year><Month>03</Month><Day>01</Day></DateRevised>
    <Article>
      <Journal><JournalIssue><PubDate><Year>1999</Year><Month>Nov</Month></PubDate></JournalIssue></Journal>
      <ArticleTitle>Cytokines in T cells</ArticleTitle>
      <Abstract>
        <AbstractText Label="BACKGROUND">Tissue factor (TF) is expressed in monocytes.</AbstractText>
        <AbstractText Label="RESULTS">IL-10 inhibits the expression of IL-2. IL-4 may induce the phosphorylation of STAT6.</AbstractText>
      </Abstract>
    </Article>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation>
    <PMID Version="1">2</PMID>
    <DateRevised><Year>2020</Year><Month>03</Month><Day>01</Day></DateRevised>
    <Article>
      <Journal><JournalIssue><PubDate><Year>2001</Year><Month>Nov</Month></PubDate></JournalIssue></Journal>
      <ArticleTitle>CD40 binds TRAF2.</ArticleTitle>
    </Article>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation>
    <PMID Version="2">3</PMID>
    <DateRevised><Year>2020</Year><Month>03</Month><Day>02</Day></DateRevised>
    <Article>
      <Journal><JournalIssue><PubDate><Year>2002</Year><Month>Nov</Month></PubDate></JournalIssue></Journal>
      <ArticleTitle>A second look at <i>IL-2</i></ArticleTitle>
      <Abstract>
        <AbstractText Label="RESULTS">IL-10 did not inhibit the expression of IL-2.</AbstractText>
      </Abstract>
    </Article>
  </MedlineCitation>
</PubmedArticle>
<DeleteCitation><PMID Version="1">2</PMID></DeleteCitation>
<PubmedArticle>
  <MedlineCitation>
    <PMID Version="1">4</PMID>
    <DateRevised><Year>2020</Year><Month>03</Month><Day>01</Day></DateRevised>
    <Article>
      <Journal><JournalIssue><PubDate><Year>2004</Year><Month>Nov</Month></PubDate></JournalIssue></Journal>
      <ArticleTitle>IL-6 induces the phosphorylation of STAT3.</ArticleTitle>
    </Article>
  </MedlineCitation>
</PubmedArticle>
</PubmedArticleSet>
