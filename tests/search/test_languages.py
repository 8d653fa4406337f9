"""Each row is a lesson of its own, so a query must find that lesson, or must not."""

import gzip

import pytest
from harness import SiteFolder, hosted

FOUND = {
    "zh": [
        ("机搜", "随机搜索"),
        ("调优", "超参调优"),
        ("网格搜索的调优", "先做网格搜索，再调优"),
        ("如何选择许可证", "许可证很多，如何从中选择"),
        ("Ridge", "使用Ridge回归"),
        ("ｍａｘ＿ｆｅａｔｕｒｅｓ", "设置`max_features`"),
        ("树", "决策树"),
        ("什么是过拟合", "避免过拟合"),
        ("正则化是什么意思", "加入正则化"),
        ("機器學習", "机器学习"),
        ("梯度下将", "用梯度下降求解"),
    ],
    "zh-tw": [
        ("机器学习", "機器學習"),
        ("这里为了", "這裡為了"),
        ("什麼是過擬合", "避免過擬合"),
    ],
    "km": [
        ("ការរៀនម៉ាស៊ីន", "ការ\u200bរៀន\u200bម៉ាស៊ីន"),
        ("ទិន្ន\u200bន័យ", "ទិន្នន័យ"),
        ("កុំព្យូទ័រ", "កុំ\u200bព្យូ\u200bទ័រ"),
    ],
    "ar": [
        ("يدرب", "يُدرِّب"),
        ("افضل", "أفضل"),
        ("عقوبة", "والعقوبة"),
        ("الانحدار", "انحدار"),
        ("والعقوبة", "عقوبات"),
        ("نموذج", "بنموذجه"),
        ("مستوي", "مستوى"),
        ("بيانات", "البيـــانات"),
        ("15", "١٥"),
        ("لغات", "لغة"),
        ("الفئة", "بالفئات"),
        ("دقة", "دقتها"),
        ("ما هو التعميم", "التعميم"),
        ("الخوارمزية", "خوارزمية"),
        ("GridSearchCV", "الـGridSearchCV"),
    ],
    "bg": [
        ("дърво", "дървета"),
        ("дървета", "дърво"),
        ("хиперпараметри", "хиперпараметър"),
        ("хиперпараметър", "хиперпараметрите"),
        ("МОДЕЛЪТ", "модели"),
        ("линеен", "линейната"),
        ("признак", "признаци"),
        ("регерсия", "регресия"),
    ],
    "fa": [
        ("كتاب", "کتاب\u200cها"),
        ("کتابها", "کتاب"),
        ("داده ها", "داده\u200cها"),
        ("يادگيري", "یادگیری"),
        ("میسازد", "می\u200cسازد"),
        ("12", "۱۲"),
    ],
    "he": [
        ("שלום", "שָׁלוֹם"),
        ("מודל", "והמודלים"),
        ("העץ", "עץ"),
        ("רשת", "ברשתות"),
        ("אלגוריתם", "אלגוריתמים"),
    ],
    "ru": [
        ("дерево", "деревьями"),
        ("ошибка", "ошибок"),
        ("обученный", "обучённого"),
        ("решениями", "решение"),
    ],
    "ja": [
        ("学習", "機械学習を"),
        ("ﾃﾞｰﾀ", "データ"),
        ("でーた", "データ"),
        ("サーバー", "サーバの"),
        ("分割する", "分割しました"),
        ("モデルの評価", "モデルを評価する"),
    ],
    "ko": [("모델을", "모델이"), ("학습", "기계학습은")],
    "tr": [
        ("istanbul", "İSTANBUL'da"),
        ("ISIK", "ışık"),
        ("agac", "ağaçlarından"),
        ("kitabı", "kitaplar"),
        ("Python'da", "Python"),
    ],
    "fr": [
        ("eleve", "l’Élève"),
        ("l'arbre", "arbres"),
        ("coeur", "cœur"),
        ("réseaux", "re\u0301seau"),
    ],
    "de": [("strasse", "Straßen"), ("baum", "Bäume"), ("groesse", "Größe")],
    "en": [
        ("trees", "tree"),
        ("fitting", "fitted"),
        ("queries", "query"),
        ("regularisation", "regularization"),
        ("overfi", "overfitting"),
        ("cv_results", "`cv_results_`"),
        ("features", "`max_features`"),
        ("grid search", "`GridSearchCV`"),
        ("C++", "C++"),
        ("0.42", "0.42"),
        ("//", "Divide with `//`."),
        ("!=", "Compare.\n\n```python\na!=b\n```"),
        ("remainder %", "The remainder is `7 % 2`"),
        ("what is a kernel?", "Kernels map"),
        ("gardient", "gradient"),
        ("penlty", "penalty"),
        ("varriance", "variance"),
        ("wnsemble", "ensemble"),
        ("tpye", "type"),
        ("linaer modle", "a linear model"),
        ("hyperpram", "hyperparameters"),
        ("randomforest", "random forest"),
        ("boot strap", "bootstrap"),
    ],
}
NOT_FOUND = {
    "zh": [("超参", "参加超市")],
    "ar": [("وصول", "فصول")],
    "ru": [("мой", "мои")],
    "ja": [("ガス", "カス"), ("后", "後")],
    "en": [
        ("C#", "C or C++"),
        ("max_features", "max and features"),
        ("tree ridge", "tree"),
        ("//", "See `https://example.org`"),
        ("==", "`a === b`"),
        ("-", "well-known"),
        ("2024", "2025"),
        ("gradient", "gradiant"),
    ],
}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    site = SiteFolder(tmp_path_factory.mktemp("languages"))
    for name, table in (("yes", FOUND), ("no", NOT_FOUND)):
        for lang, rows in table.items():
            for number, (_, text) in enumerate(rows):
                site.lesson(f"{lang}/{name}-{number}.md", f"## § {{#s}}\n\n{text}", title="…")
    assert site.build().ok
    with hosted(site.output) as address:
        yield address


@pytest.mark.parametrize("lang", FOUND)
def test_a_query_finds_the_forms_of_its_words_and_nothing_else(page, url, search, lang):
    check_rows(page, url, search, lang)


@pytest.mark.parametrize("lang", ["zh", "km"])
def test_a_browser_with_no_dictionary_finds_the_same(new_page, url, search, lang):
    def without_segmenter(route):
        response = route.fetch()
        route.fulfill(response=response, body=f"delete Intl.Segmenter;{response.text()}")

    page = new_page(service_workers="block")
    page.context.route("**/search/worker.js", without_segmenter)
    check_rows(page, url, search, lang)
    assert page.workers[0].evaluate("'Segmenter' in Intl") is False


def test_only_chinese_readers_fetch_the_table_of_characters(page, url):
    sizes = {
        lang: len(gzip.compress(page.request.get(f"{url}{lang}/search/index.json").body()))
        for lang in ("zh", "ja")
    }
    assert sizes["ja"] < 2000 < sizes["zh"] < 15_000


def check_rows(page, url, search, lang):
    page.goto(f"{url}{lang}/search/")
    for number, (query, text) in enumerate(FOUND[lang]):
        lesson = f"{lang}/c/yes-{number}/#s"
        assert lesson in search(page, query), (query, text)
        assert page.locator(f"a[href$='{lesson}'] mark").count(), (query, text)
    for number, (query, text) in enumerate(NOT_FOUND.get(lang, [])):
        assert f"{lang}/c/no-{number}/#s" not in search(page, query), (query, text)
    assert page.errors == []
