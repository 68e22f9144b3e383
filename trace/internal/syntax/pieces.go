package syntax

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// This file cuts code into what every language has: words, literals, signs and pairs of brackets.

// piece is one token, or a pair of brackets with all that is between them. Comments are no pieces.
type piece struct {
	Span
	kind  pieceKind
	inner []*piece
	// around is the pair of brackets or the file that holds it. It is nil for the file.
	around *piece
	// isEssential is set on a keyword, and on the name, the title or the module that follows one.
	isEssential bool
}

type pieceKind int

const (
	signPiece pieceKind = iota
	wordPiece
	literalPiece
	// A block is in braces, and a group in any other brackets.
	groupPiece
	blockPiece
)

// Lexed holds the comments and the literals that a parser is sure of, each in the order of the file.
type Lexed struct{ Comments, Literals []Span }

// HasConflict reports whether a text holds the markers of a merge conflict.
func HasConflict(text string) bool {
	_, rest, opens := strings.Cut("\n"+text, "\n<<<<<<< ")
	return opens && strings.Contains(rest, "\n>>>>>>> ")
}

// cutIntoPieces returns the whole text as one block. It returns nil if a bracket or a quote has no partner.
func cutIntoPieces(text string, lexed Lexed, keywords Keywords) *piece {
	open := []*piece{{Span: Span{End: len(text)}, kind: blockPiece}}
	for at := 0; at < len(text); {
		if comment, found := spanAt(lexed.Comments, at); found || text[at] <= ' ' {
			at = max(comment.End, at+1)
			continue
		}
		p := tokenAt(text, at, lexed.Literals)
		if p == nil || len(open) > limit.Syntax {
			return nil
		}
		at = p.End
		around := open[len(open)-1]
		if closer := strings.IndexByte(")]}", text[p.Start]); closer >= 0 && p.kind == signPiece {
			if len(open) == 1 || text[around.Start] != "([{"[closer] {
				return nil
			}
			around.End = p.End
			open = open[:len(open)-1]
			continue
		}
		p.around = around
		around.inner = append(around.inner, p)
		keywords.markLast(around.inner, text)
		if p.kind == groupPiece || p.kind == blockPiece {
			open = append(open, p)
		}
	}
	if len(open) > 1 {
		return nil
	}
	return open[0]
}

// tokenAt takes a bracket that opens for the start of its pair. It returns nil for a string or comment left open.
func tokenAt(text string, at int, literals []Span) *piece {
	token := func(kind pieceKind, length int) *piece {
		return &piece{Span: Span{Start: at, End: at + length}, kind: kind}
	}
	rest := text[at:]
	literal, isKnown := spanAt(literals, at)
	switch {
	case isKnown:
		return token(literalPiece, literal.End-at)
	case strings.HasPrefix(rest, `"""`):
		content, _, isClosed := strings.Cut(rest[3:], `"""`)
		if !isClosed {
			return nil
		}
		return token(literalPiece, len(content)+len(`""""""`))
	case LiteralEnd(rest) > 0:
		return token(literalPiece, LiteralEnd(rest))
	case strings.ContainsRune("\"'`", rune(rest[0])), strings.HasPrefix(rest, "/*"):
		return nil
	case rest[0] == '{':
		return token(blockPiece, 1)
	case rest[0] == '(' || rest[0] == '[':
		return token(groupPiece, 1)
	}
	length := 0
	for length < len(rest) && IsWordByte(rest[length]) {
		length++
	}
	if length == 0 {
		return token(signPiece, 1)
	}
	return token(wordPiece, length)
}

// IsWordByte reports whether a byte may be part of a name.
func IsWordByte(c byte) bool {
	isLetter := 'a' <= c|0x20 && c|0x20 <= 'z'
	return isLetter || c == '_' || c == '$' || c >= 0x80 || ('0' <= c && c <= '9')
}

// eachToken visits the tokens of some pieces, brackets included.
func eachToken(pieces []*piece, visit func(Span, pieceKind)) {
	for _, p := range pieces {
		if p.kind != groupPiece && p.kind != blockPiece {
			visit(p.Span, p.kind)
			continue
		}
		visit(Span{Start: p.Start, End: p.Start + 1}, signPiece)
		eachToken(p.inner, visit)
		visit(Span{Start: p.End - 1, End: p.End}, signPiece)
	}
}

// blocksIn returns the outermost blocks among some pieces that hold any code.
func blocksIn(pieces []*piece) (blocks []*piece) {
	for _, p := range pieces {
		if p.kind == blockPiece && len(p.inner) > 0 {
			blocks = append(blocks, p)
		} else {
			blocks = append(blocks, blocksIn(p.inner)...)
		}
	}
	return blocks
}

// maySkip reports whether some pieces hold nothing essential and no block, so that they declare nothing.
func maySkip(pieces []*piece) bool {
	return !slices.ContainsFunc(pieces, func(p *piece) bool {
		return p.isEssential || (p.kind == blockPiece && len(p.inner) > 0) || !maySkip(p.inner)
	})
}
