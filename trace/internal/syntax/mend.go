package syntax

import (
	"bytes"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// This file reads past syntax that is newer than a grammar, without knowing what that syntax is.
// It looks for the fewest tokens without which the file parses. To find them, it empties every block and
// fills them again one by one, so that an error in one block cannot disturb another.

// Mender is what mending needs to know of a language.
type Mender struct {
	// Errors parses a text, and returns where its errors are, in the order of the text.
	Errors   func(text []byte) []Span
	Keywords Keywords
}

// Mended is a text for the parser, with every offset as it was.
type Mended struct {
	Text string
	// Skipped holds the tokens that were overwritten, and Literals those of them that are literals.
	Skipped, Literals []Span
	// Edited holds each stretch that differs from what is written, be it only in its spaces.
	Edited []Span
}

// Mend returns a text with as few errors as it can. A merge conflict, or a bracket or a quote
// without its partner, is an error in every version of a language, and is left as it is.
func (m Mender) Mend(text string, lexed Lexed) Mended {
	file := cutIntoPieces(text, lexed, m.Keywords)
	if file == nil || HasConflict(text) {
		return Mended{Text: text}
	}
	d := &draft{Mender: m, written: text, text: []byte(text), worked: map[string]bool{}}
	d.triesLeft = min(limit.MendTries, limit.MendBytes/max(len(text), 1))
	d.errorBytesLeft = limit.MendErrorBytes
	if !d.mendBlock(file) {
		return Mended{Text: text}
	}
	for _, block := range d.unmended {
		d.restore(block.Span)
	}
	mended := Mended{Text: string(d.text), Edited: differences(text, d.text)}
	eachToken(file.inner, func(token Span, kind pieceKind) {
		if token.In(mended.Text) == token.In(text) {
			return
		}
		mended.Skipped = append(mended.Skipped, token)
		if kind == literalPiece {
			mended.Literals = append(mended.Literals, token)
		}
	})
	return mended
}

func differences(written string, edited []byte) (spans []Span) {
	for at := range edited {
		switch last := len(spans) - 1; {
		case edited[at] == written[at]:
		case last >= 0 && spans[last].End == at:
			spans[last].End++
		default:
			spans = append(spans, Span{Start: at, End: at + 1})
		}
	}
	return spans
}

// draft is a text while it is being mended.
type draft struct {
	Mender
	written string
	text    []byte
	// Parsing what is in error takes much longer than parsing the rest, so it has a limit of its own.
	triesLeft, errorBytesLeft int
	// worked holds the keys of the edits that have helped, since a file tends to repeat its syntax.
	worked map[string]bool
	// unmended holds the blocks that stay empty until the end, because no edit helps them.
	unmended []*piece
}

// errors takes the whole text for an error once the tries are used up.
func (d *draft) errors() []Span {
	if d.triesLeft == 0 {
		return []Span{{End: len(d.text)}}
	}
	d.triesLeft--
	return d.Errors(d.text)
}

func (d *draft) restore(s Span) { copy(d.text[s.Start:], s.In(d.written)) }

// blank leaves comments and line ends in place.
func (d *draft) blank(pieces []*piece) {
	eachToken(pieces, func(token Span, _ pieceKind) {
		for at := token.Start; at < token.End; at++ {
			if d.text[at] != '\n' {
				d.text[at] = ' '
			}
		}
	})
}

// mendBlock takes a block that stands as written, in a text that has no other errors.
// It reports false if the block's own code, outside the blocks in it, cannot be mended.
func (d *draft) mendBlock(block *piece) bool {
	inside := blocksIn(block.inner)
	for _, inner := range inside {
		d.blank(inner.inner)
	}
	guesses := 0
	for errors := d.errors(); len(errors) > 0; {
		best := d.bestEdit(block, errors)
		if !best.endsOne {
			guesses++
		}
		if best.edit == nil || guesses > mostGuesses {
			return false
		}
		d.apply(*best.edit)
		d.worked[d.keyOf(*best.edit)] = true
		errors = best.errors
	}
	d.fill(inside)
	return true
}

// fill puts back the code of some empty blocks, in a text that has no errors and is left with none.
func (d *draft) fill(blocks []*piece) {
	for _, block := range blocks {
		d.restore(block.Span)
	}
	switch {
	case len(blocks) == 0 || len(d.errors()) == 0:
	case d.triesLeft == 0:
		d.unmended = append(d.unmended, blocks...)
	case len(blocks) > 1:
		half := len(blocks) / 2
		for _, block := range blocks[half:] {
			d.blank(block.inner)
		}
		d.fill(blocks[:half])
		d.fill(blocks[half:])
	default:
		d.mendOrEmpty(blocks[0])
	}
}

// mendOrEmpty skips all the code of a block that cannot be mended, where that loses nothing essential.
func (d *draft) mendOrEmpty(block *piece) {
	before := bytes.Clone(d.text)
	if d.mendBlock(block) {
		return
	}
	copy(d.text, before)
	d.blank(block.inner)
	if d.triesLeft == 0 || !maySkip(block.inner) {
		d.unmended = append(d.unmended, block)
	}
}

// mostGuesses is how many edits one block may get that only make its errors smaller.
const mostGuesses = 6

// trial is an edit with the errors that it leaves.
type trial struct {
	edit   *edit
	errors []Span
	// endsOne is set if it ends an error, and leaves the others as they are.
	endsOne bool
}

// bestEdit returns the cheapest edit that ends an error, or else the one that leaves the least in error, if any helps.
func (d *draft) bestEdit(block *piece, errors []Span) trial {
	best := trial{errors: errors}
	isNew := func(s Span) bool { return !slices.Contains(errors, s) }
	inError := d.codeInError(block, errors)
	for _, e := range d.editsFor(block, errors[0]) {
		if d.triesLeft == 0 || d.errorBytesLeft < inError {
			break
		}
		d.errorBytesLeft -= inError
		before := bytes.Clone(d.text[e.Start:e.End])
		d.apply(e)
		after := d.errors()
		copy(d.text[e.Start:], before)
		if len(after) < len(errors) && !slices.ContainsFunc(after, isNew) {
			return trial{edit: &e, errors: after, endsOne: true}
		}
		if extent(after) < extent(best.errors) {
			best = trial{edit: &e, errors: after}
		}
	}
	return best
}

// codeInError counts the bytes of a block's code that are in error. Even the smallest error has its cost.
func (d *draft) codeInError(block *piece, errors []Span) (size int) {
	const leastForOne = 16
	for _, s := range errors {
		start := max(s.Start, block.Start)
		code := d.text[start:max(start, min(s.End, block.End))]
		size += leastForOne + len(code) - bytes.Count(code, []byte(" ")) - bytes.Count(code, []byte("\n"))
	}
	return size
}

// extent measures some errors. One that is only a missing token counts too.
func extent(errors []Span) (size int) {
	for _, s := range errors {
		size += s.End - s.Start + 1
	}
	return size
}
