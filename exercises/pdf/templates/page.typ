// The page, and an exercise's statement.

// In large print nothing is small, grey or slanted, and nothing is trusted to fit the line.
#let large = sys.inputs.print == "large"
#let faint = if large { 0.6pt + black } else { 0.4pt + luma(170) }
#let indent = 1.6em

#let bold = text.with(weight: "bold")
#let aside(body) = if large { text(weight: "regular", body) } else {
  text(size: 0.88em, fill: luma(85), weight: "regular", body)
}
// What follows goes to the right margin, on the next line if this one is full.
#let flush-right = " " + box() + h(1fr) + sym.wj
#let note(body) = block(aside(body))
#let tall = text.with(top-edge: "bounds", bottom-edge: "bounds")

#let who(about) = {
  // The mark keeps a name that is written from right to left from carrying the id along with it.
  // It is drawn with the glyph of a space. If it came before the first real space, Typst would
  // have to label every real one, which makes a PDF larger and slower to write.
  if about.name != "" { strong(about.name) + " · \u{200e}" }
  text(ligatures: false, about.marks.join(" · "))
}

#let pages(size, title-size, about, body) = {
  // Typst reuses what it set for an earlier document only if the styles around it are the same.
  // So the title has a scope of its own, and the header looks its words up.
  {
    set document(title: about.file, date: none)
    []
  }
  set text(font: ("Libertinus Serif", "New Computer Modern Math"), size: if large { 18pt } else { size })
  set text(lang: about.language)
  let numbering = about.page
  set page(
    width: float(sys.inputs.width) * 1mm,
    height: float(sys.inputs.height) * 1mm,
    margin: (x: 2cm, top: if large { 3cm } else { 2.1cm }, bottom: 1.9cm),
    header: text(
      size: if large { 16pt } else { 9.5pt },
      context query(<header>).map(found => found.value).join(),
    ),
    footer: align(center, aside(context {
      let (now, last) = (here().page(), counter(page).final().first())
      numbering.replace("{page}", str(now)).replace("{pages}", str(last))
    })),
  )
  set heading(bookmarked: false, outlined: false)
  set math.mat(column-gap: 0.9em)
  show raw: set text(size: 1.1em) if large
  show heading.where(level: 1): set text(size: if large { 26pt } else { title-size })
  show heading.where(level: 2): set text(size: if large { 21pt } else { size + 2pt })
  show heading.where(level: 2): set block(above: 1.6em, below: 0.8em)
  [#metadata(who(about) + flush-right + about.kind) <header>]
  heading(level: 1, about.title)
  body
}

#let exercise(title, points) = heading(
  level: 2, title + flush-right + box(aside(text(0.87em, points))),
)

// A statement stays on one page with the first of its parts, if it is short enough to. The first
// statement never moves, since that would leave a page with nothing but the title.
#let opening(body, first) = block(above: 1.7em, below: 0.8em, width: 100%, sticky: not first, body)

// Scales down what would pass the margin. Measuring is slow, so only what is `wide` is measured.
#let fitted(body, hug: false, wide: true, less: 0pt) = if not (wide or large) { body } else {
  layout(room => {
    let (width, most) = (measure(body).width, room.width - less.to-absolute())
    if width <= most { return if hug { body } else { block(width: 100%, body) } }
    scale(most / width * 100%, reflow: true, box(width: width + 1pt, body))
  })
}

// The same for a table, which must stay free to run over several pages.
#let narrowed(body, wide) = if not wide { body } else {
  layout(room => {
    set text(size: room.width / calc.max(room.width, measure(body).width * 1.01) * 1em)
    body
  })
}

#let formula(math-content, spoken, display) = math.equation(
  block: display, alt: spoken, math-content.body,
)

#let listing(code, wide) = block(
  width: 100%, inset: 7pt, stroke: faint, breakable: code.split("\n").len() > 30,
  narrowed(raw(code, block: true), wide or large),
)

#let ruled(header, cells, alignment, wide: false, gap: 0.36em, most-rows: 20) = {
  let body = table(
    columns: header.len(),
    align: alignment,
    inset: (x: 0.65em, y: gap),
    stroke: (x, y) => if x > 0 and calc.rem(x, alignment.len()) == 0 { (left: faint) },
    table.hline(stroke: 0.7pt),
    table.header(..header, table.hline(stroke: 0.4pt)),
    ..cells,
    table.hline(stroke: 0.7pt),
  )
  let long = cells.len() > most-rows * header.len()
  block(width: 100%, breakable: long, align(center, narrowed(body, wide)))
}

#let plot(svg, spoken) = align(center, image(
  bytes(svg), format: "svg", width: if large { 100% } else { 11cm }, alt: spoken,
))
