// Typst reuses a layout only for content from the same place in a file. Whatever `eval` makes is
// from here, so what students' documents have in common is set once.

#import "page.typ"

#let typeset(source, paper) = eval(source, scope: dictionary(page) + (paper: paper))
