package reqif

import "strings"

// plainText gives XHTML as one line, for a field or a title. It keeps what bears on the meaning:
// addresses, the digests of files, the bounds of cells, and what is struck out.
func plainText(n *node, files attachments) string {
	var text strings.Builder
	writePlain(&text, n, files)
	return oneLine(text.String())
}

func writePlain(to *strings.Builder, n *node, files attachments) {
	before, after := signsAround(n.name)
	switch address := n.attribute("href"); {
	case n.name == "td" || n.name == "th":
		after = " | "
	case n.name == "br" || isBlock(n.name):
		before, after = " ", " "
	case n.name == "object" || n.name == "img":
		before, after = " ("+files.embed(n).address+") "+n.attribute("alt"), " "
	case address != "" && address != n.allText():
		after = " (" + address + ")"
	}
	if strikes(n) && len(n.children) > 0 {
		before, after = before+struck, struck+after
	}
	to.WriteString(before)
	to.WriteString(n.text)
	for _, child := range n.children {
		writePlain(to, child, files)
	}
	to.WriteString(after)
}
