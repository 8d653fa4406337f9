/** Fills a library from one language's files, and keeps those that fail for another try. */

import { encodePath } from "../paths.js";
import { setHanVariants } from "./fold.js";

/** @typedef {import("./library.js").Course} Course */
/** @typedef {Record<string, import("./direction.js").Language>} Languages */
/** @typedef {{courses: Course[], titleFiles: number, languages: Languages, hanVariants?: {pairs: string}}} Index */
/** @typedef {{path: string, add: (data: any) => void}} File */

const FILES_AT_ONCE = 4;

export class Loader {
  /** @type {Languages} */
  languages = {};
  /** @type {File[]} */
  failed = [];
  /** @type {File[]} what first results wait for: one file of titles, and one of the current course's text */
  #first = [];
  /** @type {File[]} */
  #rest = [];

  /** @param {import("./library.js").Library} library @param {string} folder the language's @param {string} course the one being read */
  constructor(library, folder, course) {
    this.library = library;
    this.folder = folder;
    this.course = course;
  }

  /** @param {() => void} onProgress first called once there is enough for first results */
  async load(onProgress) {
    await this.#fetch({ path: "search/index.json", add: (index) => this.#addIndex(index) });
    await this.#loadQueued(onProgress);
  }

  /** One file goes first, so a reader with no connection makes one request a keystroke. @param {() => void} onProgress */
  async retry(onProgress) {
    const [trial] = this.failed.splice(0, 1);
    if (!(await this.#fetch(trial))) return;
    this.#rest.push(...this.failed.splice(0));
    await this.#loadQueued(onProgress);
  }

  /** @param {() => void} onProgress */
  async #loadQueued(onProgress) {
    await Promise.all(this.#first.splice(0).map((file) => this.#fetch(file)));
    if (this.#rest.length) onProgress();
    const drain = async () => {
      for (let file = this.#rest.shift(); file; file = this.#rest.shift()) {
        await this.#fetch(file);
        onProgress();
      }
    };
    await Promise.all(Array.from({ length: FILES_AT_ONCE }, drain));
  }

  /** The files have fixed URLs, so a cached copy is checked with the host. @param {File} file */
  async #fetch(file) {
    try {
      const response = await fetch(this.folder + file.path, { cache: "no-cache" });
      file.add(await response.json());
      return true;
    } catch {
      this.failed.push(file);
      return false;
    }
  }

  /** @param {Index} index */
  #addIndex({ courses, titleFiles, languages, hanVariants }) {
    this.languages = languages;
    if (hanVariants) setHanVariants(hanVariants.pairs);
    for (const course of courses) this.library.addCourse(course);
    const byId = new Map(courses.map((course) => [course.id, course]));
    const titles = Array.from({ length: titleFiles }, (_, number) => this.#titleFile(number, byId));
    const current = courses.filter(({ id }) => id === this.course).flatMap((course) => this.#textFiles(course));
    const others = courses.filter(({ id }) => id !== this.course).flatMap((course) => this.#textFiles(course));
    this.#first = [...titles.splice(0, 1), ...current.splice(0, 1)];
    this.#rest = [...current, ...titles, ...others];
  }

  /** @param {number} number @param {Map<string, Course>} courses @returns {File} */
  #titleFile(number, courses) {
    return {
      path: `search/titles-${number}.json`,
      add: (rows) => {
        for (const [id, lesson, title] of rows) {
          const course = courses.get(id);
          if (course) this.library.addTitle(course, lesson, title);
        }
      },
    };
  }

  /** @param {Course} course @returns {File[]} */
  #textFiles(course) {
    return Array.from({ length: course.files }, (_, number) => ({
      path: `${encodePath(course.folder)}-/search-${number}.json`,
      add: (rows) => {
        for (const row of rows) this.library.addText(course, row);
      },
    }));
  }
}
