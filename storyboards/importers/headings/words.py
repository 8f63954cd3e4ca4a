"""The words of scene headings, as alternatives for a regular expression."""

SHORT_SIDES = "INT|EXT|ИНТ|ІНТ|ЭКСТ|ЕКСТ|ΕΣΩΤ|ΕΞΩΤ"
# These are also ordinary words or abbreviations, so they need more evidence.
LONG_SIDES = (
    "INT[EÉ]RIEUR|EXT[EÉ]RIEUR|INTERIOR|EXTERIOR|INTERNO|ESTERNO|INNEN|AUSSEN|AUßEN|BINNEN|BUITEN|"
    "ИНТЕРЬЕР|НАТУРА|WNĘTRZE|PLENER|BELSŐ|KÜLSŐ|SISÄ|ULKO|İÇ|DIŞ|EST|НАТ|WN|PL|"
    "פנים|חוץ|داخلي|خارجي|실내|실외"
)
TIMES = (
    "DAY|NIGHT|MORNING|AFTERNOON|EVENING|DAWN|DUSK|SUNRISE|SUNSET|TWILIGHT|NOON|MIDDAY|MIDNIGHT|DAYBREAK|"
    "DAYTIME|NIGHTTIME|MAGIC HOUR|GOLDEN HOUR|FIRST LIGHT|CONTINUOUS|LATER|EARLIER|SAME|SAME TIME|PRESENT|"
    "FLASHBACK|FLASHFORWARD|ESTABLISHING|MOVING|DRIVING|INTERCUT|VARIOUS SHOTS|CONT['’]D|"
    "JOUR|NUIT|MATIN|SOIR|AUBE|CRÉPUSCULE|APRÈS-MIDI|PLUS TARD|"
    "D[IÍ]A|NOCHE|TARDE|MAÑANA|AMANECER|ATARDECER|NOITE|MANHÃ|GIORNO|NOTTE|SERA|MATTINA|ALBA|TRAMONTO|"
    "TAG|NACHT|MORGEN|ABEND|DÄMMERUNG|DAG|AVOND|OCHTEND|NATT|KVÄLL|PÄIVÄ|YÖ|DZIEŃ|NOC|WIECZÓR|RANO|DEN|"
    "NAPPAL|ÉJJEL|GÜNDÜZ|GÜN|GECE|ДЕНЬ|НОЧЬ|УТРО|ВЕЧЕР|РАССВЕТ|ЗАКАТ|НІЧ|РАНОК|ВЕЧІР|ΜΕΡΑ|ΝΥΧΤΑ|"
    "יום|לילה|نهار|ليل|白天|夜晚|黄昏|清晨|深夜|夕方|日|夜|昼|朝|夕|낮|밤|아침|저녁"
)
#: These count only in a heading that doesn't start with its side.
OTHER_SIDES = "[内內外]{1,2}景?|室[内內外]|屋[内外]|내부|외부|अंदर|बाहर|आंतरिक|बाहरी|داخلى|خارجى"
OTHER_TIMES = "晨|晚|早晨|上午|中午|下午|傍晚|晚上|凌晨|새벽|오전|오후|दिन|रात|सुबह|शाम|صباح|مساء"
SCENE = (
    "SC[EÈÉ]NE|SCENA|SCEN|SC|ESCENA|ESC|CENA|S[EÉ]QUENCE|SEQU[EÊ]NCIA|SECUENCIA|S[EÉ]Q|SEC|SZENE|SAHNE|ADEGAN|"
    "JELENET|KOHTAUS|CẢNH|СЦЕНА|ЯВЛЕНИЕ|ΣΚΗΝΗ|סצנה|(?:ال)?مشهد|صحنه|سکانس|दृश्य|सीन|ฉากที่|씬|신|장면|シーン|场景|場景|场次|場次"
)
ACT = "ACT|ACTE|ACTO|ATO|ATTO|AKT|AUFZUG|ДЕЙСТВИЕ|АКТ"
_COUNTED = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|"
    "(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred"
)
#: 12, XII or twelve.
NUMBER = rf"(?:\d{{1,4}}|[IVXLC]{{1,8}}|(?:{_COUNTED})(?:[ -](?:{_COUNTED})){{0,3}})\b"
HAN_NUMBER = r"(?:\d{1,4}|[一二三四五六七八九十百零]{1,6})"
