// The parts of the standalone page around the table: the loading screen, errors and the footer.

import { type ComponentChild, render } from "preact";
import { followSystemTheme } from "../widget/theme";

type FailureKey = "failedToStart" | "missingFile" | "stopped" | "serverGone";
type TextKey = "languageName" | "loading" | "firstVisit" | "notebooks" | "reload" | "close";
export type ShellWords = Record<FailureKey | TextKey | "badLink", string>;

const find = (selector: string) => document.querySelector(selector) as HTMLElement;

export class PageShell {
  readonly tableContainer = find("#table");
  private failure?: { key: FailureKey; cause: string };
  private message?: string | null;
  /** Undefined while the page is loading. */
  private onChooseLanguage?: (language: string) => void;

  constructor(
    private wordsByLanguage: Record<string, ShellWords>,
    public language: string,
    private isStaticSite: boolean,
  ) {
    followSystemTheme(find("#page"));
    find("#status").replaceChildren();
    this.render();
  }

  get words(): ShellWords {
    return this.wordsByLanguage[this.language];
  }

  /** Removes the loading screen, and shows the language buttons, which call `onChooseLanguage`. */
  finishLoading(onChooseLanguage: (language: string) => void): void {
    this.onChooseLanguage = onChooseLanguage;
    document.body.classList.add("ready");
    this.render();
  }

  setLanguage(language: string): void {
    this.language = language;
    this.render();
  }

  showMessage(message?: string | null): void {
    this.message = message;
    this.render();
  }

  showFailure(key: FailureKey, cause: string): void {
    this.failure ??= { key, cause };
    this.render();
  }

  private render(): void {
    document.documentElement.lang = this.language;
    render(this.statusContent(), find("#status"));
    render(this.footerContent(), find("footer"));
  }

  private statusContent(): ComponentChild {
    const { words, failure, message } = this;
    if (failure) {
      return (
        <div class="page-message">
          <p>
            {words[failure.key]} <small lang="en">{failure.cause.slice(-200)}</small>
          </p>
          <button type="button" onClick={() => location.reload()}>
            {words.reload}
          </button>
        </div>
      );
    }
    if (!this.onChooseLanguage) {
      return (
        <div>
          <div class="marbles">
            <i />
            <i />
            <i />
          </div>
          <p>{words.loading}</p>
          {this.isStaticSite && <p class="late">{words.firstVisit}</p>}
        </div>
      );
    }
    return (
      message && (
        <div class="page-message">
          <p>{message}</p>
          <button type="button" onClick={() => this.showMessage(null)}>
            {words.close}
          </button>
        </div>
      )
    );
  }

  private footerContent(): ComponentChild {
    const { language, onChooseLanguage } = this;
    const others = Object.entries(this.wordsByLanguage).filter(
      ([code]) => onChooseLanguage && code !== language,
    );
    return (
      <>
        {this.isStaticSite && (
          <a href={`notebooks/lab/index.html?path=${language}/index.ipynb`}>
            {this.words.notebooks}
          </a>
        )}
        {others.map(([code, { languageName }]) => (
          <button type="button" key={code} lang={code} onClick={() => onChooseLanguage?.(code)}>
            {languageName}
          </button>
        ))}
      </>
    );
  }
}
