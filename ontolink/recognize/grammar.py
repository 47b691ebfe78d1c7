"""The part that a word plays in a phrase, as bits of a token's `roles`."""

FUNCTION = 1 << 0  # any word of a closed class
LINK = 1 << 1  # turns a compound round: "carcinoma of the lung"
ARTICLE = 1 << 2
AND = 1 << 3
OR = 1 << 4
PREPOSITION = 1 << 5
PUNCTUATION = 1 << 6
OPEN = 1 << 7
CLOSE = 1 << 8
COMMA = 1 << 9
STOP = 1 << 10
NUMBER = 1 << 11
LETTER = 1 << 12  # a Latin or Greek letter, or a Roman numeral
CLASSIFIER = 1 << 13  # "type" in "diabetes type 2"
PREFIX = 1 << 14  # one word with what follows its hyphen: "non-diabetic"
SUBSTITUENT = 1 << 15  # starts a chemical name: "methyl-"
SHORTENED = 1 << 16  # its full stop ends no sentence
VERBAL = 1 << 17  # ends as verbs and adverbs do
NEGATION = 1 << 18
LACK = 1 << 19  # a negation before "of" or "for"
REPORTING = 1 << 20  # passes a negation on: "no evidence of"
PLURAL = 1 << 21
CAPITAL = 1 << 22  # starts with a capital
ACRONYM = 1 << 23  # has a capital after its first letter
PRESENCE = 1 << 24  # offers the other case too: "with or without"
NAMING = 1 << 25  # makes the words before it the name of a molecule or a virus
ACTING = 1 << 26  # may stand between the two
SLASH = 1 << 27
NOT = 1 << 28  # a negation before a reporting verb

WORDS = {
    FUNCTION: """is are was were be been being has had do does did can could may might must
        shall should will would that which who whom whose this these those it its they their them
        we our he she his her there than then when where while whereas although though however but
        if because also only either each all some such other more most very thus how what
        whether include includes shows remain remains occur occurs""",
    FUNCTION | LINK: "of in",
    FUNCTION | ARTICLE: "the a an both",
    FUNCTION | AND: "and",
    FUNCTION | OR: "or nor",
    FUNCTION | PREPOSITION: """to by from via into onto for on at as during after before
        between among through within under over against across upon per despite versus""",
    FUNCTION | PREPOSITION | NEGATION: "without",
    FUNCTION | NEGATION: "no neither",
    NEGATION: "deny denies denied denying",
    FUNCTION | NOT: "not",
    FUNCTION | REPORTING: "have show reveal exhibit demonstrate",
    LACK: "absence lack free negative",
    FUNCTION | PREPOSITION | PRESENCE: "with",
    PRESENCE: "presence positive",
    REPORTING: """evidence sign signs symptom symptoms history feature features finding findings
        case cases episode episodes any known obvious apparent clinical significant evident overt
        detectable previous prior further family""",
    LETTER: """b c d e f g h i j k l m n o p q r s t u v w x y z ii iii iv vi vii viii ix
        alpha beta gamma delta epsilon kappa lambda omega""",
    NAMING: "factor factors hormone hormones virus viruses coronavirus",
    ACTING: "growth necrosis endothelial",
    ACTING | VERBAL: "derived stimulating activating releasing",
    CLASSIFIER: "type",
    PREFIX: """non anti pre post hyper hypo intra inter extra sub supra peri co de re un up down
        over micro macro multi poly mono bi auto neo pseudo semi hemi neuro immuno gastro""",
    SUBSTITUENT: "amino deoxy bromo chloro fluoro iodo nitro oxo keto thio cyclo cis trans phospho",
    SHORTENED: "al approx ca cf dr eq fig figs mr mrs prof ref sp spp st vs",
}
SUFFIXES = {VERBAL: "ed ly ing", SUBSTITUENT: "yl oxy"}
SYMBOLS = {OPEN: "(", CLOSE: ")", COMMA: ",", SLASH: "/", STOP: ". ? !"}
