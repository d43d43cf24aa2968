// All of the page that is not the table: the wait, bad news, and the links below.

import { type ComponentChild, render } from "preact";
import { followTheme } from "../page/theme";

type Failure = "failedToStart" | "stopped" | "serverGone";
type Text = "languageName" | "loading" | "firstVisit" | "notebooks" | "reload" | "close";
export type PageWords = Record<Failure | Text | "badLink", string>;

const find = (selector: string) => document.querySelector(selector) as HTMLElement;

export class Surround {
  readonly table = find("#table");
  private failure?: { what: Failure; cause: string };
  private message?: string | null;
  private choose?: (language: string) => void;

  constructor(
    private catalogue: Record<string, PageWords>,
    public language: string,
    private isSite: boolean,
  ) {
    followSystemTheme();
    find("#status").replaceChildren();
    this.draw();
  }

  get words(): PageWords {
    return this.catalogue[this.language];
  }

  /** The table is about to show. From now on `choose` sets its language. */
  ready(choose: (language: string) => void): void {
    this.choose = choose;
    document.body.classList.add("ready");
    this.draw();
  }

  speak(language: string): void {
    this.language = language;
    this.draw();
  }

  tell(message?: string | null): void {
    this.message = message;
    this.draw();
  }

  fail(what: Failure, cause: string): void {
    this.failure ??= { what, cause };
    this.draw();
  }

  private draw(): void {
    document.documentElement.lang = this.language;
    render(this.status(), find("#status"));
    render(this.links(), find("footer"));
  }

  private status(): ComponentChild {
    const { words, failure, message } = this;
    if (failure) {
      return (
        <div class="news">
          <p>
            {words[failure.what]} <small lang="en">{failure.cause.slice(-200)}</small>
          </p>
          <button type="button" onClick={() => location.reload()}>
            {words.reload}
          </button>
        </div>
      );
    }
    if (!this.choose) {
      return (
        <div class="waiting">
          <div class="marbles">
            <i />
            <i />
            <i />
          </div>
          <p>{words.loading}</p>
          {this.isSite && <p class="late">{words.firstVisit}</p>}
        </div>
      );
    }
    return (
      message && (
        <div class="news">
          <p>{message}</p>
          <button type="button" onClick={() => this.tell(null)}>
            {words.close}
          </button>
        </div>
      )
    );
  }

  private links(): ComponentChild {
    const { language, choose } = this;
    const others = Object.entries(this.catalogue).filter(([code]) => choose && code !== language);
    return (
      <>
        {this.isSite && (
          <a href={`notebooks/lab/index.html?path=${language}/index.ipynb`}>
            {this.words.notebooks}
          </a>
        )}
        {others.map(([code, { languageName }]) => (
          <button type="button" key={code} lang={code} onClick={() => choose?.(code)}>
            {languageName}
          </button>
        ))}
      </>
    );
  }
}

function followSystemTheme(): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const mark = () => {
    document.documentElement.dataset.theme = dark.matches ? "dark" : "light";
  };
  dark.addEventListener("change", mark);
  mark();
  followTheme(find("#page"));
}
