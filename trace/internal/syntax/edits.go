package syntax

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// This file lists the edits that mending tries.

// edit overwrites some pieces with spaces, and then the start of its span with filler.
type edit struct {
	Span
	pieces []*piece
	filler string
	// cost is lower the less is lost by the edit, and the likelier it is to help.
	cost int
}

const (
	// mostPieces is how many pieces side by side one edit skips, and mostEdits how many are tried for one error.
	mostPieces = 5
	mostEdits  = 400
)

func (d *draft) apply(e edit) {
	d.blank(e.pieces)
	copy(d.text[e.Start:], e.filler)
}

func (d *draft) keyOf(e edit) string { return e.filler + "|" + e.In(d.written) }

// linesAround takes in the line before, since a parser may notice an error only at the start of the next.
func (d *draft) linesAround(s Span) Span {
	previous := len(strings.TrimRight(d.written[:s.Start], " \t\n"))
	return Span{Start: strings.LastIndexByte(d.written[:previous], '\n') + 1, End: LineEnd(d.written, s.End)}
}

// editsFor returns the edits to a block's own code near an error, cheapest first. After them come those to the
// line that opens the block, since what stands there decides how the block is read.
func (d *draft) editsFor(block *piece, fault Span) []edit {
	lines := d.linesAround(fault)
	if fault.Start == fault.End {
		// A token seems to be missing because of the one that comes next.
		lines.End = LineEnd(d.written, len(d.written)-len(strings.TrimLeft(d.written[fault.End:], " \t\n")))
	}
	edits := append(d.withoutDirectives(block.inner), d.editsAmong(block.inner, lines)...)
	if block.around != nil && strings.HasSuffix(block.In(d.written), " }") {
		edits = append(edits, edit{Span: Span{Start: block.End - 2, End: block.End - 1}, filler: ";"})
	}
	for i := range edits {
		e := &edits[i]
		if d.worked[d.keyOf(*e)] {
			e.cost = 0
		}
		if e.End < fault.Start || fault.End < e.Start {
			e.cost++
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return a.cost - b.cost })
	edits = edits[:min(len(edits), mostEdits)]
	if block.around == nil {
		return edits
	}
	before := block.around.inner[:slices.Index(block.around.inner, block)]
	return append(edits, d.editsAmong(before, d.linesAround(Span{Start: block.Start, End: block.Start}))...)
}

func (d *draft) editsAmong(pieces []*piece, lines Span) (edits []edit) {
	for i, first := range pieces {
		if first.End <= lines.Start || first.Start >= lines.End || len(edits) > mostEdits*mostPieces {
			continue
		}
		if i > 0 {
			edits = append(edits, d.editsBetween(pieces[i-1], first)...)
			edits = append(edits, d.headOnOneLine(pieces[max(i-2*mostPieces, 0):i+1])...)
		}
		// Where a declaration may now end at once, it used to need a body.
		if rest := d.written[first.Start:]; strings.HasPrefix(rest, ";\n") || strings.HasPrefix(rest, "; ") {
			edits = append(edits, edit{Span: Span{Start: first.Start, End: first.End + 1}, filler: "{}", cost: 1})
		}
		for end := i + 1; end <= min(i+mostPieces, len(pieces)) && maySkip(pieces[end-1:end]); end++ {
			edits = append(edits, d.skipping(pieces[i:end])...)
		}
		if rest := d.restOfLine(pieces[i:]); len(rest) > mostPieces && maySkip(rest) {
			edits = append(edits, d.skipping(rest)...)
		}
		if first.kind != groupPiece {
			continue
		}
		edits = append(edits, d.editsAmong(first.inner, lines)...)
		if len(first.inner) > mostPieces && maySkip(first.inner) {
			edits = append(edits, d.skipping(first.inner)...)
		}
	}
	return edits
}

// restOfLine returns the pieces that end on the line of the first, or none if there are very many.
func (d *draft) restOfLine(pieces []*piece) []*piece {
	const most = 10 * mostPieces
	for i, p := range pieces[:min(len(pieces), most)] {
		if strings.Contains(d.written[pieces[0].Start:p.End], "\n") {
			return pieces[:i]
		}
	}
	if len(pieces) > most {
		return nil
	}
	return pieces
}

// skipping returns two edits: one that leaves nothing of some pieces, and one that puts a name in their place.
func (d *draft) skipping(pieces []*piece) []edit {
	last := pieces[len(pieces)-1]
	dropped := edit{Span: Span{Start: pieces[0].Start, End: last.End}, pieces: pieces}
	eachToken(pieces, func(Span, pieceKind) { dropped.cost++ })
	// A word before a bracket may be the name of a function, and another word would then be taken for that name.
	if last.kind == wordPiece && strings.HasPrefix(d.written[last.End:], "(") {
		dropped.cost += mostPieces
	}
	// A name must not run into the word before it.
	if dropped.Start > 0 && IsWordByte(d.text[dropped.Start-1]) {
		return []edit{dropped}
	}
	named := dropped
	named.filler = "x"
	return []edit{dropped, named}
}

// editsBetween settles whether a line break between two pieces ends a statement, in both ways.
func (d *draft) editsBetween(before, after *piece) (edits []edit) {
	gap := Span{Start: before.End, End: after.Start}
	text := gap.In(d.written)
	if !strings.Contains(text, "\n") || after.kind == blockPiece {
		return nil
	}
	if strings.HasSuffix(text, " ") || strings.HasSuffix(text, "\t") {
		edits = append(edits, edit{Span: Span{Start: gap.End - 1, End: gap.End}, filler: ";"})
	}
	if strings.TrimSpace(text) == "" {
		edits = append(edits, edit{Span: gap, filler: strings.Repeat(" ", len(text))})
	}
	return edits
}

// headOnOneLine joins the lines from the name of a declaration to its parameters, which are the last of the pieces.
func (d *draft) headOnOneLine(pieces []*piece) []edit {
	last := len(pieces) - 1
	name := last - 1
	for name > 0 && !pieces[name].isEssential && pieces[name].kind != blockPiece {
		name--
	}
	head := Span{Start: pieces[name].End, End: pieces[last].Start}
	text := string(d.text[head.Start:head.End])
	// A comment would swallow the lines that are joined to it.
	hasComment := strings.ContainsAny(text, "/#")
	if pieces[last].kind != groupPiece || !pieces[name].isEssential || hasComment || !strings.Contains(text, "\n") {
		return nil
	}
	return []edit{{Span: head, filler: strings.ReplaceAll(text, "\n", " ")}}
}

var directiveLine = lazy.Regexp(`^[ \t]*#[ :]*\pL`)

// withoutDirectives skips lines such as "#if" and "#endif" all at once, since one without the others is an error.
func (d *draft) withoutDirectives(pieces []*piece) []edit {
	directives := slices.DeleteFunc(d.directivesIn(pieces), func(p *piece) bool { return !maySkip([]*piece{p}) })
	if len(directives) == 0 {
		return nil
	}
	whole := Span{Start: directives[0].Start, End: directives[len(directives)-1].End}
	return []edit{{Span: whole, pieces: directives}}
}

func (d *draft) directivesIn(pieces []*piece) (found []*piece) {
	lineEnd := 0
	for _, p := range pieces {
		if d.written[p.Start] == '#' && p.Start >= lineEnd {
			indented := len(strings.TrimRight(d.written[:p.Start], " \t"))
			if (indented == 0 || d.written[indented-1] == '\n') && directiveLine().MatchString(d.written[indented:]) {
				lineEnd = LineEnd(d.written, p.Start)
			}
		}
		if p.End <= lineEnd {
			found = append(found, p)
		} else if p.kind == groupPiece {
			found = append(found, d.directivesIn(p.inner)...)
		}
	}
	return found
}
