"""Sentences with errors of every kind, and correct ones."""

from spellfix import Kind

ERRORS = [
    (Kind.NONWORD, "They wanted a [peice|piece] of cake."),
    (Kind.NONWORD, "It was a difficult [sichuashun|situation] for us."),
    (Kind.NONWORD, "We took the train to [londn|London] last week."),
    (Kind.NONWORD, "[Recieve|Receive] the parcel at the door."),
    (Kind.NONWORD, "THIS IS VERY [IMPORTNAT|IMPORTANT] TO US."),
    (Kind.NONWORD, "She is a well-[knwon|known] writer."),
    (Kind.NONWORD, "That is my [freind|friend]'s car."),
    (Kind.NONWORD, "It [dosen’t|doesn’t] matter."),
    (Kind.REALWORD, "The children left [there|their] coats on the bus."),
    (Kind.REALWORD, "The children left\n[there|their]\r\ncoats on the bus."),
    (Kind.REALWORD, "We got a letter [form|from] the bank."),
    (Kind.REALWORD, "[their|they're] going to [loose|lose] it"),
    (Kind.APOSTROPHE, "The company has changed [it's|its] name twice."),
    (Kind.APOSTROPHE, "It’s late and I [dont|don’t] want to go."),
    (Kind.APOSTROPHE, "We stayed at my [sisters|sister's] house."),
    (Kind.APOSTROPHE, "We asked for the [teachers's|teachers'] names and ages."),
    (Kind.NONWORD, "The server then calls your [webhok|webhook] with the result."),
    (Kind.SPLIT, "We left early [be cause|because] of the rain."),
    (Kind.SPLIT, "It is on [th eother|the other] side."),
    (Kind.JOIN, "I have [alot|a lot] of work to do."),
    (Kind.DOUBLED, "Put the keys on [the the|the] table."),
    (Kind.DOUBLED, "We will be back in time [to\nto|to] make dinner."),
    (Kind.CASE, "I will see you on [monday|Monday] morning."),
    (Kind.CASE, "Yesterday [i|I] went to the shop."),
    (Kind.CASE, "[THe|The] shop was closed."),
]
CORRECT = [
    "The colour of the harbor was gray, and my favourite neighbor realised it.",
    "She had had a cold, and he said that that road was closed.",
    "If it gets any colder, then ice will form on the pond.",
    "The report was written by Oluwaseun Adeyemi and Priya Raghunathan.",
    "Both APIs return URLs for the PDFs, and the NVMe SSDs are fast.",
    "The kubelet reconciles the subtrees idempotently, using a deserializer.",
    "We tokenise the text, and the initialiser deserialises it for its accessors.",
    "The bus's door and the class's teacher were in the day's news.",
    "Write to ans.teh@example.org or see https://example.net/ist/adress?x=nd now.",
    "It reads /usr/lib/ser/nd.conf at commit 7fba41c, at 20Mbps for 40min.",
    "Nous sommes très heureux de vous accueillir dans notre maison.",
    "Wir haben gestern einen langen Spaziergang durch den Wald gemacht.",
    "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor.",
    "Our co-founder wrote two add-ons for the semi-automatic version.",
    "They asked for more infor-\nmation about the well-\nknown build\u00ading.",
    "He's leavin' now, and they were fightin’ about it. STOP WORRYIN'!",
    "'Come in', she said. 'The ice is too thin'.",
    "'The castle was a ruin' she said.",
    "It was naïve to leave her résumé at the café.",
    "",
    " \n\n\t",
]


def sides(example):
    """The typed and the intended text of "a [typed|intended] example"."""
    pieces = [piece.split("|") for piece in example.replace("]", "[").split("[")]
    return "".join(piece[0] for piece in pieces), "".join(piece[-1] for piece in pieces)
