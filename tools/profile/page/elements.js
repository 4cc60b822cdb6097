// What all parts of the page share. Text only ever enters it as text nodes.
'use strict';

const profile = JSON.parse(document.getElementById('data').textContent);
const config = profile.config;

const SLOTS = {
  issued: ['#009e73', 'An instruction issued'],
  pairing: ['#b9dfd0', 'The other pipeline had nothing to take'],
  unit: ['#cc79a7', 'The load/store or texture queue was full, or the divider busy'],
  dependency: ['#e69f00', 'An operand was still in a pipeline'],
  control: ['#56b4e9', 'A branch was undecided, or the warp was changing paths'],
  fetch: ['#f0e442', 'The instruction had not been fetched'],
  miss: ['#d55e00', 'A load had missed the cache'],
  barrier: ['#0072b2', 'The warp was at a barrier'],
  idle: ['#d0d4db', 'There was no warp to run'],
};

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) node.append(child);
  return node;
}

const html = (tag, attributes, ...children) =>
    fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
    fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const sum = numbers => numbers.reduce((total, number) => total + number, 0);
const wholeNumbers = new Intl.NumberFormat('en');
const count = number => wholeNumbers.format(number);
const percent = (part, whole = 1) => whole ? `${(100 * part / whole).toFixed(1)}%` : '';
const hex = number => `0x${number.toString(16)}`;
const place = ({file, line}) => line ? `${file.split('/').pop()}:${line}` : file || '';
const card = (title, ...children) =>
    html('div', {class: 'card'}, html('h3', {}, title), ...children);

// Each column is a heading and a class.
function table(columns, rows) {
  const cells = (tag, values) =>
      html('tr', {}, values.map((value, at) => html(tag, {class: columns[at][1] || ''}, value)));
  const head = columns[0][0] === null ? [] : cells('th', columns.map(([heading]) => heading));
  return html(
      'table', {}, html('thead', {}, head), html('tbody', {}, rows.map(row => cells('td', row))));
}

function onChoice(row, choose) {
  row.tabIndex = 0;
  row.onclick = choose;
  row.onkeydown = event => event.key === 'Enter' && choose();
}

// Each part is the name of a kind of slot, and how many of `whole` there were.
function bar(parts, whole) {
  const piece = ([name, slots]) => html('i', {
    style: `width:${percent(slots, whole)};background:${SLOTS[name][0]}`,
    title: `${name}: ${count(slots)}`,
  });
  return html('div', {class: 'bar'}, parts.filter(([, slots]) => slots).map(piece));
}

function legend(names, detail = () => '') {
  const entry = name =>
      [html(
           'span', {title: SLOTS[name][1]}, html('i', {style: `background:${SLOTS[name][0]}`}),
           `${name} ${detail(name)}`),
       ' '];
  return html('div', {class: 'legend'}, names.flatMap(entry));
}
