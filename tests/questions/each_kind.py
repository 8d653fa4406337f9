"""One question of each kind, in English and as an Arabic translation of words alone."""

ENGLISH = [
    {"id": "marked", "q": "A gas?", "options": ["Iron", {"text": "Neon", "correct": True}]},
    {"id": "number", "q": "Mass?", "number": 2.5, "tolerance": "2%", "unit": "g", "points": 3},
    {
        "id": "matching",
        "q": "Sort them.",
        "hint": "Think of *taste*.",
        "pairs": [
            {"left": "Vinegar", "right": "Acid"},
            {"left": "Soap", "right": "Base"},
            {"left": "Lemon", "right": "Acid"},
            {"left": "Brine", "right": "`<salt>`"},
        ],
    },
    {"id": "cloze", "cloze": "**At {{100}} °C** water turns to {{steam|vapour}}."},
    {"id": "order", "q": "In order.", "steps": ["Rinse", "Fill", "Rinse", "Dry"], "points": 2},
]
ARABIC = [
    {"id": "marked", "q": "أيهما غاز؟", "options": ["الحديد", "النيون"]},
    {"id": "number", "q": "ما الكتلة؟", "unit": "غ"},
    {
        "id": "matching",
        "q": "صنّفها.",
        "hint": "فكّر في *الطعم*.",
        "pairs": [
            {"left": "الخل", "right": "حمض"},
            {"left": "الصابون", "right": "قاعدة"},
            {"left": "الليمون", "right": "حمض"},
            {"left": "ماء البحر", "right": "ملح"},
        ],
    },
    {"id": "cloze", "cloze": "يصير الماء {{بخارًا}} عند {{100}} درجة."},
    {"id": "order", "q": "رتّبها.", "steps": ["اشطف", "املأ", "اشطف", "جفّف"]},
]
