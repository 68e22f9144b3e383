package markdown

import (
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

func TestWhereADocumentIsCut(t *testing.T) {
	c, err := config.Parse(config.FileName, "version: 1\ntypes: {manual: {id: 'MT-\\d+'}}\n")
	if err != nil {
		t.Fatal(err)
	}
	extractor := NewExtractor(c, marker.NewVocabulary(c))
	const head = "|ID|Result|\n|-|-|\n"
	// In what is wanted, "/" parts two pieces.
	for text, want := range map[string]string{
		"# All\n## MT-1\n### MT-2\n### Steps\n## MT-3\n": "# All\n/## MT-1\n### MT-2\n### Steps\n/## MT-3\n",
		"## MT-1\n```\n## MT-2\n```\n## MT-3\n":          "## MT-1\n```\n## MT-2\n```\n/## MT-3\n",
		"---\na: b\n---\n## MT-1\n## MT-2\n":             "## MT-1\n/## MT-2\n",
		"---\na: b\n---\n## MT-1\n":                      "---\na: b\n---\n## MT-1\n",
		"# Index\n## A\n# B\n":                           "# Index\n# Index\n/# Index\n## A\n/# B\n",
		"## MT-1\n[a]\n## MT-2\n[a]: b\n":                "## MT-1\n[a]\n## MT-2\n[a]: b\n",
		head + "|MT-1|ok|\n| |more|\n|MT-2|ok|\n\nEnd\n": head + "/" + head + "|MT-1|ok|\n| |more|\n/" + head +
			"|MT-2|ok|\n/\nEnd\n",
	} {
		var pieces []string
		for _, piece := range extractor.Pieces(text) {
			pieces = append(pieces, piece.Head+piece.Body)
		}
		if got := strings.Join(pieces, "/"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
