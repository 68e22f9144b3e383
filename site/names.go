package site

import (
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
)

// names holds what the document items are called, in addresses and in texts.
type names struct {
	// urls goes by position in the graph, and has "" for code.
	urls []string
	// words holds the position of an item for each way of naming it in a text.
	words map[string]int
}

func namesIn(g *trace.Graph) names {
	items := g.Items()
	n := names{make([]string, len(items)), make(map[string]int, len(items)/2)}
	taken := make(map[string]bool, len(items)/2)
	for position, it := range items {
		if it.IsCode() {
			continue
		}
		url := address.Item(it.Repo, it.StableID())
		// Two revisions of one item can both be cited from a source that was not read.
		if taken[url] {
			url = address.Item(it.Repo, it.ID+" ")
		}
		n.urls[position], taken[url] = url, true
		n.addWords(it, position)
	}
	return n
}

// addWords lets an item of this repository win over a sibling's with the same ID.
// An ID that only siblings share means none of them.
func (n names) addWords(it *trace.Item, position int) {
	add := func(word string) {
		_, isTaken := n.words[word]
		if (!isTaken || it.Repo == "") && strings.ContainsFunc(word, unicode.IsLetter) {
			n.words[word] = position
		}
	}
	for _, id := range []string{it.ID, it.Key} {
		if id == "" {
			continue
		}
		add(trace.Ref{Repo: it.Repo, ID: id}.String())
		if it.Repo != "" && !it.Shared {
			add(id)
		}
	}
}
