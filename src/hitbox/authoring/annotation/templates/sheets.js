// Each judge has a sheet in the browser's storage, which every tab of this page shares.
// A sheet's answers hold the keys that were pressed: `wellFormed` is y or n, `box` is a, b or c.

class Sheets {
  all = new Map();
  areKept = true; // once the browser fails to store a sheet, only this tab has the newest

  constructor({ key, questions }) {
    this.prefix = `hitbox-judgements-${key}`;
    this.questions = questions;
    this.read();
    const [latest] = [...this.all].sort(([, a], [, b]) => (b.used ?? 0) - (a.used ?? 0));
    const beforeReload = this.withStorage(() => sessionStorage.getItem(this.prefix));
    this.key = this.all.has(beforeReload) ? beforeReload : (latest?.[0] ?? this.add(""));
  }

  get current() {
    return this.all.get(this.key);
  }

  withStorage(action) {
    try {
      return this.areKept ? action() : null;
    } catch {
      this.areKept = false;
    }
  }

  read() {
    this.withStorage(() => {
      for (const key of Object.keys(localStorage).filter((key) => key.startsWith(this.prefix)))
        this.all.set(key, JSON.parse(localStorage.getItem(key)));
    });
  }

  // It reads first, so that what another tab has stored is never overwritten.
  change(edit, key = this.key) {
    this.read();
    const sheet = this.all.get(key);
    edit(sheet);
    sheet.used = Date.now();
    this.withStorage(() => {
      localStorage.setItem(key, JSON.stringify(sheet));
      sessionStorage.setItem(this.prefix, key);
    });
  }

  // Two tabs that start at once get the same key, and so the same sheet.
  add(name) {
    let key = this.prefix;
    for (let number = 2; this.all.has(key); number++) key = `${this.prefix}-${number}`;
    this.all.set(key, { name, index: 0, answers: this.questions.map(() => ({})) });
    return key;
  }

  // Returns whether the judge is new.
  open(name) {
    this.read();
    const isNamed = (key) => this.all.get(key).name.trim().toLowerCase() === name.toLowerCase();
    const known = [this.key, ...this.all.keys()].find(isNamed);
    this.key = known ?? this.add(name);
    this.change((sheet) => (sheet.name = name));
    return !known;
  }

  // The judge takes the other sheet, whose name goes to the sheet that is left.
  swapWith(other) {
    const [mine, theirs] = [this.current.name, this.all.get(other).name];
    this.change((sheet) => (sheet.name = theirs));
    this.key = other;
    this.change((sheet) => (sheet.name = mine));
  }
}
