// Every string that the page may draw, so that secrets can be found and replaced in them.

const DRAWN_ATTRIBUTE = /^(placeholder|alt|label|title|aria-label|data-.*)$/;

function main() {
  const nodes = allNodes();
  const elements = nodes.filter((node) => node instanceof Element);
  const holders = [
    ...nodes.filter((node) => node instanceof Text),
    ...elements.filter((e) => e.matches("textarea, input:not([type=hidden], [type=file])")),
    ...elements.flatMap((e) => [...e.attributes].filter(({ name }) => DRAWN_ATTRIBUTE.test(name))),
  ];
  const key = (holder) => (holder instanceof Text ? "data" : "value");
  const write = (text, index) => {
    const holder = holders[index];
    if (holder[key(holder)] !== text) holder[key(holder)] = text;
  };
  return {
    read: () => holders.map((holder) => holder[key(holder)]),
    write: (texts) => texts.forEach(write),
  };
}
