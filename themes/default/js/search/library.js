/** What has loaded of one language's courses: pages, their sections, and the index of their text. */

import { encodePath } from "../paths.js";
import { fold, isUnspaced, words } from "./fold.js";
import { TextIndex } from "./text-index.js";

/** @typedef {{text: string, lang: string}} Text */
/** @typedef {{id: string, folder: string, title: Text, about: Text | null, files: number}} Course */
/** @typedef {[id: string, heading: string, text: string, names: string, lang?: string]} SectionRow */
/** @typedef {[lesson: string, title: Text | null, lang: string, sections: SectionRow[]]} LessonRow */
/** @typedef {{kind: "course" | "lesson" | "term", url: string, title: Text, phrase: string, course: Course}} Page */
/** @typedef {{page: Page, id: string, heading: string, lang: string, fields: number[]}} Section */
/** @typedef {{kind: "title" | "heading" | "anchor" | "text" | "code", text: string, section: Section}} Field */

/** Text as a phrase is compared: folded, with no punctuation. @param {string} text */
export const phraseOf = (text) =>
  words(text)
    .map((word) => (isUnspaced(word) ? fold(word) : ` ${fold(word)} `))
    .join("")
    .replace(/ +/g, " ");

/** An author's own id, as in `## Give every row a turn {#cross-validation}`, may say what the heading does not. @param {string} id @param {string} heading */
function subjectInAnchor(id, heading) {
  const said = heading.toLowerCase();
  const names = id.toLowerCase().match(/[a-z]{3,}/g) ?? [];
  return names.filter((name) => !said.includes(name)).join(" ");
}

export class Library {
  /** @param {string} lang */
  constructor(lang) {
    this.index = new TextIndex(lang);
    /** @type {Field[]} by their numbers in the index */
    this.fields = [];
    /** @type {Map<string, Page>} by URL, relative to the language's folder */
    this.pages = new Map();
  }

  /** The site's own pages come as a course with no folder, which is no result itself. @param {Course} course */
  addCourse(course) {
    if (!course.folder) return;
    const page = this.page("course", encodePath(course.folder), course.title, course);
    if (course.about) this.addSection(page, course.about.lang, ["", "", course.about.text, ""]);
  }

  /** @param {Course} course @param {string} lesson @param {Text} title */
  addTitle(course, lesson, title) {
    return this.page("lesson", encodePath(`${course.folder}${lesson}/`), title, course);
  }

  /** A row with no title is the glossary. @param {Course} course @param {LessonRow} row */
  addText(course, [lesson, title, lang, sections]) {
    for (const section of sections) {
      if (title) this.addSection(this.addTitle(course, lesson, title), section[4] ?? lang, section);
      else {
        const [id, term, definition, , own = lang] = section;
        const url = `${encodePath(course.folder)}-/glossary/#${encodeURIComponent(id)}`;
        this.addSection(this.page("term", url, { text: term, lang: own }, course), own, ["", "", definition, ""]);
      }
    }
  }

  /** @param {Page["kind"]} kind @param {string} url @param {Text} title @param {Course} course */
  page(kind, url, title, course) {
    let page = this.pages.get(url);
    if (!page) {
      page = { kind, url, title, course, phrase: phraseOf(title.text) };
      this.pages.set(url, page);
      this.addField("title", title.text, { page, id: "", heading: "", lang: title.lang, fields: [] });
    }
    return page;
  }

  /** @param {Page} page @param {string} lang @param {SectionRow} row */
  addSection(page, lang, [id, heading, text, names]) {
    const section = { page, id, heading, lang, fields: [] };
    // What the theme names is a part of the page, and not its subject.
    if (id !== "cg-takeaways") this.addField("heading", heading, section);
    if (!id.startsWith("cg-")) this.addField("anchor", subjectInAnchor(id, heading), section);
    this.addField("text", text, section);
    this.addField("code", names, section);
    if (!id && !this.openings.has(page)) this.openings.set(page, section);
  }

  /** @type {Map<Page, Section>} what each page says before its first heading */
  openings = new Map();

  /** @param {Field["kind"]} kind @param {string} text @param {Section} section */
  addField(kind, text, section) {
    if (!text) return;
    section.fields.push(this.fields.length);
    this.fields.push({ kind, text, section });
    this.index.add(text);
  }
}
