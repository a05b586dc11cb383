// Worked solutions and keys. Typst sets each cell of a grid up to three times, which for a class
// is most of the time taken, so the tables here are stacks and plain lines.

#import "page.typ": *

#let solutions = pages.with(10pt, 16pt)
#let key = pages.with(10pt, 14pt)

#let step(title, explanation, whole, body) = block(
  above: 1.2em, breakable: large or not whole, width: 100%,
  {
    block(sticky: true, below: 0.75em, {
      bold(title)
      if explanation != none { h(0.8em) + explanation }
    })
    body
  },
)

#let worked(body) = par(
  first-line-indent: (amount: indent, all: true), hanging-indent: 2 * indent, spacing: 0.9em,
  tall(body),
)

#let chain-link(body, wide) = box(fitted(body, hug: true, wide: wide, less: 2 * indent))

// Each column is one paragraph: its name, `count` numbers and, if `summed`, their total.
#let by-hand(columns, count, summed) = {
  let rule(lines) = place(
    bottom + left, dy: 0.38em - lines * 1.25em, line(length: 100%, stroke: 0.4pt),
  )
  set text(top-edge: 0.7em)
  set text(size: 16pt) if large and count > 26
  set par(leading: 0.55em)
  pad(left: indent, block(breakable: false, clip: true, inset: (y: 0.3em), outset: (x: 0.3em), {
    rule(count + int(summed))
    if summed { rule(1) }
    let flush = columns.map(column => align(bottom, block(align(right, column))))
    stack(dir: ltr, spacing: 1.4em, ..flush)
  }))
}

#let key-line(name, value, range) = {
  name + flush-right + bold("\u{a0}\u{a0}" + value + "\u{a0}")
  box(width: 10.25em, inset: (left: 0.65em), range)
}

#let key-part(heading, whole, body) = block(
  breakable: not whole, width: 100%, stroke: (top: faint), inset: (top: 0.4em), spacing: 0.4em,
  par(hanging-indent: 2.2em, leading: 0.5em, heading + body),
)

#let key-title(title, points) = block(
  sticky: true, above: 1.1em, below: 0.5em, bold(title) + flush-right + aside(points),
)

// The largest print in which the key fits the page. One that fits in none runs on.
#let on-one-page(body) = context {
  let (width, gutter) = (page.width - 4cm, 0.6cm)
  let height = page.height - 2.4cm - here().position().y
  let fits((count, size)) = {
    let column = block(width: (width - (count - 1) * gutter) / count, text(size: size, body))
    // Parts are kept whole, which can leave the foot of a column empty.
    measure(column).height <= count * height - (count - 1) * 14 * size
  }
  let layouts = ((1, 10pt), (2, 9pt), (2, 8pt), (2, 7pt), (3, 6pt))
  let best = layouts.find(fits)
  let (count, size) = if best == none { (2, 8pt) } else { best }
  columns(count, gutter: gutter, text(size: size, body))
}
