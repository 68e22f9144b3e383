package change

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

var testAffix = lazy.Regexp(`^tests?_|[._-](tests?|spec)$|Tests?$`)

// subjectOf returns what a file is named for, which a header, a source file and their test have in common.
func subjectOf(file string) string {
	name := path.Base(file)
	stem := cmp.Or(strings.TrimSuffix(name, path.Ext(name)), name)
	return cmp.Or(testAffix().ReplaceAllString(stem, ""), stem)
}

// wordsOf returns the distinct words of a file's subject, in lower case: "HTTPClientTest.java" has client and http.
func wordsOf(file string) []string {
	letters := []rune(subjectOf(file))
	var spaced strings.Builder
	for i, letter := range letters {
		if i > 0 && unicode.IsUpper(letter) {
			beforeLower := i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if beforeLower || !unicode.IsUpper(letters[i-1]) {
				spaced.WriteByte(' ')
			}
		}
		spaced.WriteRune(unicode.ToLower(letter))
	}
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	found := strings.FieldsFunc(spaced.String(), isBreak)
	slices.Sort(found)
	return slices.Compact(found)
}

// nameIndex finds files by the words of their names.
type nameIndex struct {
	files map[string][]string
	words map[string][]string
}

func newNameIndex(files *tree.Tree) nameIndex {
	index := nameIndex{files: map[string][]string{}, words: map[string][]string{}}
	for _, file := range files.Files {
		index.words[file.Path] = wordsOf(file.Path)
		for _, word := range index.words[file.Path] {
			index.files[word] = append(index.files[word], file.Path)
		}
	}
	return index
}

// like returns the other files that share at least a third of the words in both names, each with that share.
// A word that very many names have, such as "index", finds none by itself.
func (n nameIndex) like(file string) map[string]float64 {
	found := map[string]float64{}
	own := wordsOf(file)
	for _, word := range own {
		if len(n.files[word]) > bulk {
			continue
		}
		for _, other := range n.files[word] {
			shared := countShared(own, n.words[other])
			all := len(own) + len(n.words[other]) - shared
			if other != file && 3*shared >= all {
				found[other] = float64(shared) / float64(all)
			}
		}
	}
	return found
}

func countShared(some, others []string) (count int) {
	for _, word := range some {
		if slices.Contains(others, word) {
			count++
		}
	}
	return count
}
