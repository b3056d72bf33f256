"""The words that tell how English names of people and organisations are put together."""

from .english import word_set

HONORIFICS = {
    **dict.fromkeys(word_set("mr sir lord king prince father brother"), "m"),
    **dict.fromkeys(word_set("mrs ms miss dame lady queen princess sister madam"), "f"),
}
TITLES = word_set(
    "president vice minister prime premier chancellor secretary senator sen sens rep reps "
    "representative congressman congresswoman gov governor mayor speaker leader chairman "
    "chairwoman chair chief director judge justice attorney general gen col colonel lt lieutenant "
    "sgt sergeant capt captain maj adm admiral officer detective sheriff deputy commissioner "
    "ambassador envoy dr doctor prof professor rev reverend pope bishop archbishop cardinal rabbi "
    "imam sheikh coach ceo executive spokesman spokeswoman actor actress singer rapper star "
    "democrat republican elect former counsel adviser advisor whip mp councillor councilman"
) | {*HONORIFICS}
GENERATIONS = word_set("jr sr ii iii iv")

# These tell nothing of which organisation is meant.
EMPTY_WORDS = word_set(
    "the of for and on at in 's s inc corp corporation co company ltd limited llc plc ag sa nv "
    "gmbh group holdings"
)
# With one of these, a longer name is that of a part of the shorter, or of something else.
PARTS = word_set(
    "committee subcommittee commission department office council caucus conference board court "
    "police bureau agency ministry foundation administration campaign division unit school "
    "hospital tower building army navy force embassy government republican "
    "democrat north south east west northern southern white"
)
SAME_NAMES = {
    "gop": "republican party",
    "america": "united states",
    "usa": "united states",
    "us": "united states",
    "united states america": "united states",
    "uk": "united kingdom",
    "britain": "united kingdom",
    "great britain": "united kingdom",
    "pentagon": "defense department",
    "fed": "federal reserve",
    "isis": "islamic state",
    "isil": "islamic state",
}

# Given names with those short forms that are not simply their first letters.
_NICKNAMES = """
    abraham abe; albert bert; alexander sandy sasha; andrew andy drew; anthony tony;
    barbara babs; benjamin benny; bernard bernie; catherine cathy kate katie;
    katherine kathy kate katie;
    kathryn kathy kate katie; kathleen kathy kate; charles chuck charlie; christopher kit;
    cynthia cindy; daniel danny; david dave; deborah debbie; donald donnie; dorothy dot;
    edward ted eddie ned teddy; elizabeth liz beth betty betsy lizzie; eugene gene;
    francis frank; frederick freddie; gabrielle gabby; gerald jerry gerry; harold harry hal;
    henry hank harry; jacob jake; james jim jimmy jamie; jennifer jenny; jerome jerry;
    jerrold jerry; john jack johnny; joseph joe joey; judith judy; kenneth kenny;
    lawrence larry; leonard lenny; margaret maggie meg peggy; martin marty;
    michael mike mick mickey; nathaniel nate; nicholas nick; patricia patty trish;
    patrick paddy; peter pete; randal randy; randall randy; rebecca becky;
    richard dick rick ricky richie; robert bob bobby robbie; ronald ronnie; rudolph rudy;
    russell rusty; samuel sammy; stephen steve steven; steven steve; susan sue susie;
    terence terry; theodore ted teddy; thomas tom tommy; timothy timmy; victoria vicky;
    vincent vinny; walter wally; william bill billy willie liam; zachary zack
"""
NICKNAMES = [frozenset(group.split()) for group in _NICKNAMES.split(";")]
