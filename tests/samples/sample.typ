#import "seperate.typ": seperate
#set text(
  font: "seperate",
)
#let note(seperate) = [It is definately a note.]

= It is definately late <seperate>

// a seperate comment
The café’s guests *will recieve* a `seperate` thing, a $x_"seperate"$ and
#link("https://a.org/seperate")[what we recieve], or #seperate.#footnote[You will recieve a note.]

- We recieve a list
  in the post.

```seperate
the seperate code
```

#figure(image("seperate.png"), caption: [The card that we recieve])

#quote[It is definately a quotation.]

We recieve the rest.
