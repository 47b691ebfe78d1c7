"""The part that a word plays in a phrase, as bits of a token's `roles`."""

NOUN = 0  # an exception to the role of its ending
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
ENZYME = 1 << 25
GENUS = 1 << 26  # makes the next word the name of a species
SLASH = 1 << 27
NOT = 1 << 28  # a negation before a reporting verb
YIELDING = 1 << 29  # a verb that passes on the negation before it: "did not cause"
BOUND = 1 << 30  # a prefix even before a space: "non small"
AILMENT = 1 << 31  # ends the name of a disease

# The fields of study that a word shows. A label keeps those that it needs, shifted down.
FIELD_SHIFT = 32
MOLECULAR, CELLULAR, NEURAL, MENTAL, EMBRYONIC, DIGESTIVE, OCULAR = (
    1 << bit for bit in range(FIELD_SHIFT, FIELD_SHIFT + 7)
)

ENDS_PHRASE = FUNCTION | PUNCTUATION
LEADS_PHRASE = LINK | PREPOSITION
