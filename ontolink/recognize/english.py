"""How English words change their form. The rules that lead to a root can be loose, since the other
words of a name confirm a match. Those that give the forms of a one-word name must be strict."""


def _rules(table: str) -> list[tuple[str, str, int]]:
    parts = (rule.replace(">", ":").split(":") for rule in table.split())
    return [(old, new, int(least)) for old, new, least in parts]


def _pairs(table: str) -> list[tuple[str, str]]:
    """Each word of a `word:form,form` table with each of its forms."""
    entries = (entry.split(":") for entry in table.split())
    return [(word, form) for word, forms in entries for form in forms.split(",")]


# From a form to its root: `old>new`, then the fewest letters that must precede it. `^` and `$`
# stand for the ends of a word. The longest rule wins.
SPELLING = _rules("""
    ae>e:0 ae$>ae$:0 ^oe>^e:0 foet>fet:0 oea>ea:2 coel>cel:0 oeb>eb:2 our>or:3 ^odour>^odor:0
    sulph>sulf:0 leuc>leuk:0 iz>is:3 yz>ys:2 bre$>ber$:2 bres$>bers$:2 tre$>ter$:2 tres$>ters$:2
    lachr>lacr:0
    ^grey>^gray:0 ^disk>^disc:0 ^ageing>^aging:0 lling$>ling$:4 lled$>led$:4 logue>log:3
""")
PLURALS = _rules("""
    s$>$:3 ss$>ss$:0 us$>us$:0 is$>is$:0 ies$>y$:2 sses$>ss$:1 xes$>x$:1 ches$>ch$:1 shes$>sh$:1
    aches$>ache$:3 uses$>us$:3 oses$>osis$:3 yses$>ysis$:2 eses$>esis$:3 ae$>a$:3 omata$>oma$:2
""")
DERIVATIONS = _rules("""
    al$>$:4 ial$>$:4 eal$>$:4 ic$>$:4 ical$>$:4 ically$>$:4 ally$>$:4 ar$>$:4 ary$>$:4 ian$>$:4
    ality$>$:4 icity$>$:4 arity$>$:4 idity$>id$:2 ility$>il$:3 ivity$>iv$:3 ness$>$:4 ism$>$:5
    ous$>$:5 eous$>$:5 ious$>$:5 ia$>$:3 ium$>$:3 ius$>$:3 eum$>$:4 eus$>$:4 ea$>$:4 um$>$:3
    us$>$:3 is$>$:4 ion$>$:5 ation$>$:5 ate$>$:5 ated$>$:5 ating$>$:5 ative$>$:5 atory$>$:5
    ive$>$:5 ory$>$:5 ed$>$:4 ing$>$:4 ment$>$:5 mental$>$:5
    mentally$>$:5 ence$>ent$:3 ency$>ent$:3
    ance$>ant$:3 ancy$>ant$:3 osis$>os$:2 otic$>os$:2 itis$>itis$:2 itic$>itis$:4 lysis$>lys$:0
    lytic$>lys$:0 plastic$>plas$:1 genesis$>gen$:2 genetic$>gen$:2 esis$>es$:3 etic$>es$:3
    stasis$>stas$:2 static$>stas$:2 omatous$>om$:2 cle$>cul$:3 ex$>ic$:4 ix$>ic$:4 ice$>ic$:4
    nx$>ng$:3 ening$>$:3 ened$>$:3 ified$>ify$:2 ification$>ify$:2 ifying$>ify$:2
""")
ENDINGS = _rules("""
    a$>$:3 e$>$:4 i$>$:3 o$>$:4 y$>$:4 ll$>l$:2 pp$>p$:2 tt$>t$:2 bb$>b$:2 nn$>n$:2 rr$>r$:2
""")

# From a word to its forms: a pattern for a noun's ending, and the endings that may replace it.
INFLECTED_FORMS = {
    "(s|x|z|ch|sh)": "${1}es",
    "([^aeiou])y": "${1}ies",
    "([^sxzy]|[aeiou]y)": "${1}s",
    "(...)a": "${1}ae",
    "(..om)a": "${1}ata",
    "(...)us": "${1}i",
    "(...)um": "${1}a",
    "(..[rlz]i|..en|zo)on": "${1}a",
    "(...ed)o": "${1}ones",
    "(..)is": "${1}es",
    "(..)[ei]x": "${1}ices",
    "(..n)x": "${1}ges",
    "(....[^aisu]|....[^s]e|..oma)s": "$1",
    "(....)ies": "${1}y",
}
DERIVED_FORMS = {
    "(...[^aeiouys])": "${1}al ${1}ic",
    "(....)(?:a|um|us|e|is)": "${1}al ${1}ic",
    "(...[^aeiou]l|...e|...l)(?:a|um|us|e)": "${1}ar",
    "(...)cle": "${1}cular",
    "(....)(?:ia|y|ism)": "${1}ic",
    "(..[oe])sis": "${1}tic",
    "(..)genesis": "${1}genic",
    "(.ly|sta)sis": "${1}tic",
    "(.plas)m": "${1}ia ${1}tic",
    "(.plas)ia": "${1}tic",
    "(..[om]ma|.thma|.agm)": "${1}tic ${1}atic",
    "(.ema)": "${1}tous",
    "(...)[ei]x": "${1}ical",
    "(..n)x": "${1}geal",
    "(...)us": "${1}oid",
    "(...g)us": "${1}eal",
    "(...ens)ion": "${1}ive",
    "(....[ts])ion": "${1}ed ${1}ing ${1}ory",
    "(....at)ion": "${1}ive",
    "(...(?:ct|ss|rt|pt))ion": "$1 ${1}s ${1}es",
    "(...[aeu]t)ion": "${1}e ${1}es",
    "(...is|...iz)ation": "${1}e ${1}es ${1}ed ${1}ing",
    "(....)ness": "$1",
    "(...)ing": "${1}e ${1}ed",
}

IRREGULAR_PLURALS = _pairs("""
    foot:feet tooth:teeth mouse:mice calf:calves child:children woman:women man:men
    foramen:foramina lumen:lumina corpus:corpora viscus:viscera femur:femora testis:testes
    ovum:ova iris:irides pons:pontes
""")
# Adjectives that no suffix rule makes from their noun, mostly because they come from Latin.
ADJECTIVES = _pairs("""
    abdomen:abdominal anus:anal artery:arterial bile:biliary bladder:vesical bone:bony,osseous
    breast:mammary cartilage:cartilaginous cell:cellular cheek:buccal chest:thoracic
    cilium:ciliary ear:aural,otic,auricular embryo:embryonic,embryonal eye:ocular,ophthalmic
    eyelid:palpebral face:facial feces:fecal femur:femoral fetus:fetal gland:glandular
    heart:cardiac ileum:ileal intestine:intestinal kidney:renal lip:labial liver:hepatic
    lung:pulmonary,pulmonic mouth:oral muscle:muscular nucleus:nuclear nose:nasal
    ovary:ovarian palm:palmar pancreas:pancreatic pelvis:pelvic penis:penile rib:costal
    retina:retinal sole:plantar
    saliva:salivary skeleton:skeletal cytoskeleton:cytoskeletal skin:cutaneous skull:cranial
    spine:spinal spleen:splenic stomach:gastric synapse:synaptic tendon:tendinous
    testis:testicular thorax:thoracic tongue:lingual tooth:dental urine:urinary uterus:uterine
    vein:venous vessel:vascular virus:viral mandible:mandibular  fever:febrile
    diabetes:diabetic epilepsy:epileptic obesity:obese pregnancy:pregnant
    mitochondrion:mitochondrial ganglion:ganglionic inflammation:inflammatory
""")
# Words that replace each other inside a longer name.
EQUIVALENTS = _pairs("""
    abnormality:anomaly,anomalous,malformation,malformed,defect,deformity
    tumor:neoplasm,neoplasia,neoplastic
    increased:elevated,elevation,raised decreased:reduced,reduction,diminished
    biosynthesis:synthesis,biosynthetic numerous:multiple wide:broad absent:missing
    growth:grow,growing division:divide,dividing
    testicle:testis,testes,testicular mitochondria:mitochondrion,mitochondrial
    ganglia:ganglion,ganglionic nerve:neural joint:articular positive:+
    1:i 2:ii 3:iii 4:iv 6:vi 7:vii 8:viii 9:ix
""")
