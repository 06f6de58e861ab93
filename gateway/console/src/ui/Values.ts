/** What a form holds at the moment it is sent. */
export class Values {
  private readonly data: FormData;

  constructor(readonly form: HTMLFormElement) {
    this.data = new FormData(form);
  }

  text(name: string): string {
    return String(this.data.get(name) ?? "");
  }

  number(name: string): number | undefined {
    return this.text(name) === "" ? undefined : Number(this.text(name));
  }

  time(name: string): string | undefined {
    return this.text(name) === "" ? undefined : new Date(this.text(name)).toISOString();
  }

  all(name: string): string[] {
    return this.data.getAll(name).map(String);
  }

  has(name: string): boolean {
    return this.data.has(name);
  }

  changed(name: string): boolean {
    const control = this.form.elements.namedItem(name);
    if (control instanceof HTMLSelectElement) return !control.selectedOptions[0]?.defaultSelected;
    if (control instanceof HTMLTextAreaElement)
      return control.value !== control.defaultValue.replace(/\r\n?/g, "\n");
    if (!(control instanceof HTMLInputElement)) return false;
    return control.type === "checkbox"
      ? control.checked !== control.defaultChecked
      : control.value !== control.defaultValue;
  }

  /** The fields named `group.field`, as one object. Null where all are empty. */
  group<K extends string>(name: string, fields: readonly K[]): Record<K, string> | null {
    const entries = fields.map((field) => [field, this.text(`${name}.${field}`).trim()]);
    return entries.some(([, text]) => text) ? Object.fromEntries(entries) : null;
  }

  /** Drops what the user left alone, so that it cannot undo a change made elsewhere meanwhile. */
  changedOf<T extends object>(body: T): Partial<T> {
    return Object.fromEntries(Object.entries(body).filter(([name]) => this.changed(name))) as Partial<T>;
  }
}
