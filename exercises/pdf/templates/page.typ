// The look of printed sheets and solutions. The Python beside this folder writes calls to these
// functions, with everything that a user wrote inside strings.

#let grey = luma(85)
#let faint = 0.4pt + luma(170)
#let indent = 1.6em

#let aside(body) = text(size: 0.88em, fill: grey, weight: "regular", body)
#let note(body) = block(aside(body))

// The page.

#let who(about) = {
  // The marks keep a name that is written from right to left from carrying the id along with it.
  if about.name != "" { strong("\u{2068}" + about.name + "\u{2069}") + " · " }
  "\u{2068}" + about.id + "\u{2069} · variant " + about.variant
}

#let pages(paper, about, kind, size, body) = {
  set document(title: (kind, about.plain-title, about.id).filter(x => x != "").join(" · "), date: none)
  set text(font: ("Libertinus Serif", "New Computer Modern Math"), size: size, lang: "en")
  set page(
    paper: paper,
    margin: (x: 2cm, top: 2.3cm, bottom: 2cm),
    header: text(size: 9.5pt, who(about) + h(1fr) + kind),
    footer: align(center, aside(context counter(page).display("1 of 1", both: true))),
  )
  set heading(bookmarked: false, outlined: false)
  set math.mat(column-gap: 0.9em)
  show heading.where(level: 1): set text(size: 17pt)
  show heading.where(level: 2): set text(size: 13pt)
  show heading.where(level: 2): set block(above: 1.9em, below: 0.9em)
  heading(level: 1, about.title)
  body
}

#let sheet(paper, about, body) = pages(paper, about, "", 11pt, {
  if about.name == "" {
    block(above: 1.8em, "Name " + box(width: 9cm, stroke: (bottom: 0.5pt)))
  }
  body
  // With an even number of pages, nobody's sheet starts on the back of a classmate's.
  context if calc.odd(here().page()) {
    pagebreak()
    note[More room to work.]
  }
})

#let solutions(paper, about, body) = pages(paper, about, "Worked solutions", 10pt, {
  note[
    Everything is computed exactly and rounded only for display, so a last digit can differ from
    what the printed numbers give. An answer is correct if it lies in its accepted range, or is a
    value in that range rounded as the sheet allows.
  ]
  body
})

// The statement.

#let exercise(title, points) = heading(level: 2, title + h(1fr) + box(aside(text(0.85em, points))))

// Scales down what would pass the margin.
#let fitted(body, hug: false) = layout(room => {
  let width = measure(body).width
  if width <= room.width { return if hug { body } else { block(width: 100%, body) } }
  scale(room.width / width * 100%, reflow: true, box(width: width + 1pt, body))
})

// The same for a table, which must stay free to run over several pages.
#let narrowed(body) = layout(room => {
  set text(size: calc.min(1, room.width / measure(body).width) * 1em)
  body
})

#let formula(math-content, spoken, display) = math.equation(
  block: display, alt: spoken, math-content.body,
)

#let listing(code, wide) = {
  let lines = raw(code, block: true)
  block(
    width: 100%, inset: 7pt, stroke: faint, breakable: code.split("\n").len() > 30,
    if wide { narrowed(lines) } else { lines },
  )
}

#let ruled(header, cells, alignment) = block(
  width: 100%,
  breakable: cells.len() > 20 * header.len(),
  align(center, table(
    columns: header.len(),
    align: alignment,
    inset: (x: 0.65em, y: 0.36em),
    stroke: (x, y) => if x > 0 and calc.rem(x, alignment.len()) == 0 { (left: faint) },
    table.hline(stroke: 0.7pt),
    table.header(..header),
    table.hline(stroke: 0.4pt),
    ..cells,
    table.hline(stroke: 0.7pt),
  )),
)

#let plot(svg, spoken) = align(center, image(bytes(svg), format: "svg", width: 11cm, alt: spoken))

#let data-file(name) = par[Your data are in the file #raw(name), which comes with this sheet.]

// Parts, on a sheet.

#let letter(place) = numbering("(a)", place)
#let box-of(width) = rect(width: width, height: 0.95cm, stroke: 0.7pt)
#let answer-box = box-of(2.45cm)

// A statement stays on one page with the first of its parts, if it is short enough to.
#let opening(body) = block(above: 2em, width: 100%, sticky: true, body)

#let part(place, label, points, breakable: false, body) = block(
  width: 100%, breakable: breakable, stroke: (top: faint), inset: (top: 0.6em), spacing: 0.6em,
  {
    block(sticky: true, below: 0.6em, grid(
      columns: (indent + 0.2em, 1fr, auto), letter(place), label, h(1em) + aside(points),
    ))
    body
  },
)

#let short-part(place, label, points, room, width) = part(place, label, points, block(
  width: 100%, height: calc.max(room, 1cm), align(right + bottom, box-of(width)),
))

#let long-part(place, label, points, room, boxes) = part(place, label, points, {
  block(height: room, spacing: 0pt)
  align(right, boxes)
})

#let choice-part(place, label, points, options) = part(place, label, points, pad(
  left: indent + 0.2em, y: 0.3em,
  grid(
    columns: (indent, 1fr), row-gutter: 0.9em,
    ..options.map(option => (move(dy: -0.1em, square(size: 0.85em, stroke: 0.7pt)), option)).flatten(),
  ),
))

#let written-part(place, label, points) = part(
  place, label, points, rect(width: 100%, height: 4.5cm, stroke: 0.7pt),
)

// Lists and matrices of cells, on a sheet or in a key.

#let cell-list(names, cells, across) = {
  let lines = calc.ceil(cells.len() / across)
  let count = calc.ceil(cells.len() / lines)
  grid(
    columns: count, column-gutter: 0.7em, row-gutter: (0.4em, 0.8em) * lines, align: center + top,
    ..names.chunks(count).zip(cells.chunks(count)).map(((above, below)) => {
      above.map(aside) + ([],) * (count - above.len()) + below
    }).flatten(),
  )
}

#let cell-grid(rows, columns, cells, across) = {
  let lines = cells.chunks(columns.len())
  let most = calc.min(across, 5)
  for start in range(0, columns.len(), step: most) {
    let end = calc.min(start + most, columns.len())
    grid(
      columns: end - start + 1, column-gutter: 0.7em, row-gutter: 0.5em,
      align: (x, y) => horizon + if x == 0 { right } else { center },
      [], ..columns.slice(start, end).map(aside),
      ..rows.zip(lines).map(((name, line)) => (aside(name), line.slice(start, end))).flatten(),
    )
  }
}

// Worked solutions.

#let step(title, explanation) = block(sticky: true, above: 1.15em, below: 0.7em, {
  strong(title)
  if explanation != none { h(0.8em) + explanation }
})

#let worked(body) = block(inset: (left: indent), spacing: 0.9em, par(leading: 0.9em, body))

#let by-hand(header, columns, totals) = block(breakable: false, inset: (left: indent), grid(
  columns: header.len(),
  align: right + bottom,
  inset: (x: 0.65em, y: 0.4em),
  stroke: (x, y) => if y > 0 { (top: 0.4pt) },
  ..header, ..columns, ..totals,
))

#let wide-cell(span, body) = grid.cell(colspan: span, body)
#let short-key(place, label, value, range) = (letter(place), label, strong(value), range)
#let word-key(place, label, answer) = (letter(place), label, wide-cell(2, strong(answer)))
#let long-key(place, label, body) = (
  letter(place), wide-cell(3, label + block(above: 0.7em, body)),
)
#let key-cell(value, range) = strong(value) + if range != "" { "\n" + text(0.9em, range) }

#let key(rows) = {
  heading(level: 3, "Answers, with the accepted ranges")
  grid(
    columns: (indent + 0.4em, 1fr, 2.6cm, 4.4cm),
    inset: (y: 0.45em, right: 0.5em),
    stroke: (y: faint),
    ..rows.flatten(),
  )
}
