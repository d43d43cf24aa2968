// Text on its way out of the page or into it: the clipboard, downloads and uploads.

/** Resolves to whether it worked. A page without HTTPS can only copy the text of a `field`. */
export async function copyText(text: string, field: HTMLTextAreaElement | null): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    field?.focus({ preventScroll: true });
    field?.select();
    const worked = document.execCommand("copy");
    if (worked) field?.closest<HTMLElement>(".plopp")?.focus({ preventScroll: true });
    return worked;
  }
}

/** VS Code saves a blob link only if the click reaches the body. */
export function saveFile(name: string, text: string): void {
  const link = document.body.appendChild(document.createElement("a"));
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = name;
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The file in Base64. One byte past the limit is enough for Python to refuse it. */
export function readFile(file: File, maxBytes: number): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.readAsDataURL(file.slice(0, maxBytes + 1));
  });
}
