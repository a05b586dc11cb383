// The look of printed sheets and solutions. The Python beside this folder writes calls to these
// functions, with everything that a user wrote inside strings.

#let grey = luma(85)
#let faint = 0.4pt + luma(170)
#let indent = 1.6em

#let bold = text.with(weight: "bold")
#let aside(body) = text(size: 0.88em, fill: grey, weight: "regular", body)
// What follows goes to the right margin, on the next line if this one is full.
#let flush-right = " " + box() + h(1fr) + sym.wj
#let note(body) = block(aside(body))

// The page.

#let who(about) = {
  // The marks keep a name that is written from right to left from carrying the id along with it.
  if about.name != "" { strong("\u{2068}" + about.name + "\u{2069}") + " · " }
  text(ligatures: false, "\u{2068}" + about.id + "\u{2069} · variant " + about.variant)
}

#let pages(paper, about, kind, size, body) = {
  // Typst reuses what it set for the last student only if the styles around it are the same. So
  // the title has a scope of its own, and the header looks the student up.
  {
    let names = (kind, about.plain-title, about.id).filter(name => name != "")
    set document(title: names.join(" · "), date: none)
    []
  }
  set text(font: ("Libertinus Serif", "New Computer Modern Math"), size: size, lang: "en")
  set page(
    paper: paper,
    margin: (x: 2cm, top: 2.3cm, bottom: 2cm),
    header: text(size: 9.5pt, context query(<who>).map(found => found.value).join() + h(1fr) + kind),
    footer: align(center, aside(context counter(page).display("1 of 1", both: true))),
  )
  set heading(bookmarked: false, outlined: false)
  set math.mat(column-gap: 0.9em)
  show heading.where(level: 1): set text(size: 17pt)
  show heading.where(level: 2): set text(size: 13pt)
  show heading.where(level: 2): set block(above: 1.9em, below: 0.9em)
  [#metadata(who(about)) <who>]
  heading(level: 1, about.title)
  body
}

#let sheet(paper, about, body) = pages(paper, about, "", 11pt, {
  if about.name == "" {
    block(above: 1.8em, "Name " + box(width: 9cm, stroke: (bottom: 0.5pt)))
  }
  body
  // With an even number of pages, nobody's sheet starts on the back of a classmate's.
  [#metadata(none) <end>]
  context if calc.odd(locate(<end>).page()) {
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
  set text(size: room.width / calc.max(room.width, measure(body).width * 1.01) * 1em)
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

#let ruled(header, cells, alignment, wide: false) = {
  let body = table(
    columns: header.len(),
    align: alignment,
    inset: (x: 0.65em, y: 0.36em),
    stroke: (x, y) => if x > 0 and calc.rem(x, alignment.len()) == 0 { (left: faint) },
    table.hline(stroke: 0.7pt),
    table.header(..header),
    table.hline(stroke: 0.4pt),
    ..cells,
    table.hline(stroke: 0.7pt),
  )
  let long = cells.len() > 20 * header.len()
  block(width: 100%, breakable: long, align(center, if wide { narrowed(body) } else { body }))
}

#let plot(svg, spoken) = align(center, image(bytes(svg), format: "svg", width: 11cm, alt: spoken))

#let data-file(name) = par[Your data are in the file #raw(name), which comes with this sheet.]

// Parts, on a sheet.

#let letter(place) = numbering("1(a)", ..place)
#let box-of(width) = rect(width: width, height: 0.95cm, stroke: 0.7pt)
#let box-width = 2.45cm

// A statement stays on one page with the first of its parts, if it is short enough to.
#let opening(body) = block(above: 2em, width: 100%, sticky: true, body)

#let rounding-rule(words) = block(text(size: 0.92em, style: "italic", words))

#let part(place, label, points, breakable: false, body) = block(
  width: 100%, breakable: breakable, stroke: (top: faint), inset: (top: 0.6em), spacing: 0.6em,
  {
    block(sticky: true, below: 0.6em, par(
      hanging-indent: 2.2em, letter(place) + h(0.5em) + label + flush-right + aside(points),
    ))
    body
  },
)

#let short-part(place, label, points, room, width) = part(place, label, points, block(
  width: 100%, height: calc.max(room, 1cm), align(right + bottom, box-of(width)),
))

#let choice-part(place, label, points, options, across) = {
  let tick = move(dy: -0.1em, square(size: 0.85em, stroke: 0.7pt))
  let listed = grid(
    columns: (indent, 1fr) * across, row-gutter: 0.9em,
    ..options.map(option => (tick, option)).flatten(),
  )
  part(
    place, label + aside[ (tick one)], points, breakable: options.len() > 12 * across,
    pad(left: 2.2em, y: 0.3em, listed),
  )
}

#let written-part(place, label, points) = part(
  place, label, points, rect(width: 100%, height: 4.5cm, stroke: 0.7pt),
)

#let long-part-boxes(names, columns) = if columns == () {
  let lines = calc.ceil(names.len() / 6)
  for run in names.chunks(calc.ceil(names.len() / lines)) {
    let named = run.map(name => align(bottom, block(
      width: box-width, stack(spacing: 0.4em, align(center, aside(name)), box-of(box-width)),
    )))
    block(breakable: false, spacing: 0.7em, stack(dir: ltr, spacing: 0.7em, ..named))
  }
} else {
  for run in columns.chunks(5) {
    grid(
      columns: (auto,) + (box-width,) * run.len(), column-gutter: 0.7em, row-gutter: 0.5em,
      align: (x, y) => horizon + if x == 0 { right } else { center },
      [], ..run.map(aside),
      ..names.map(name => (aside(name),) + (box-of(box-width),) * run.len()).flatten(),
    )
  }
}

#let long-part(place, label, points, room, rows, columns) = part(
  place, label, points,
  breakable: columns.len() > 5 or rows.len() > if columns == () { 24 } else { 8 },
  v(room) + align(right, long-part-boxes(rows, columns)),
)

// Worked solutions. Typst sets each cell of a grid up to three times, which for a class is most
// of the time taken, so the tables here are stacks and plain lines.

#let step(title, explanation, whole, body) = block(above: 1.2em, breakable: not whole, width: 100%, {
  block(sticky: true, below: 0.75em, {
    bold(title)
    if explanation != none { h(0.8em) + explanation }
  })
  body
})

#let tall = text.with(top-edge: "bounds", bottom-edge: "bounds")

#let worked(body) = par(
  first-line-indent: (amount: indent, all: true), hanging-indent: 2 * indent, spacing: 0.9em,
  tall(body),
)

// Each column is one paragraph: its name, `count` numbers and, if `summed`, their total.
#let by-hand(columns, count, summed) = {
  let rule(lines) = place(
    bottom + left, dy: 0.38em - lines * 1.25em, line(length: 100%, stroke: 0.4pt),
  )
  set text(top-edge: 0.7em)
  set par(leading: 0.55em)
  pad(left: indent, block(breakable: false, clip: true, inset: (y: 0.3em), outset: (x: 0.3em), {
    rule(count + int(summed))
    if summed { rule(1) }
    let flush = columns.map(column => align(bottom, block(align(right, column))))
    stack(dir: ltr, spacing: 1.4em, ..flush)
  }))
}

#let key-line(name, value, range) = {
  name + flush-right + box(width: 1em) + sym.wj + bold(value + sym.wj) + box(width: 5cm, inset: (left: 1.5em), range)
}

#let key-part(place, label, whole, body) = block(
  breakable: not whole, width: 100%, stroke: (top: faint), inset: (top: 0.45em), spacing: 0.45em,
  par(hanging-indent: 2.3em, letter(place) + h(0.6em) + label + body),
)

#let key(parts) = heading(level: 3, "Answers, with the accepted ranges") + parts
