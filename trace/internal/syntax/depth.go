//go:build cgo

package syntax

import (
	sitter "github.com/smacker/go-tree-sitter"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// checkDepth refuses a tree on which a query would take quadratic time.
func checkDepth(tree *sitter.Tree) error {
	cursor := sitter.NewTreeCursor(tree.RootNode())
	defer cursor.Close()
	return checkBelow(cursor, 0)
}

// checkBelow leaves the cursor where it was, unless it fails.
func checkBelow(cursor *sitter.TreeCursor, depth int) error {
	node := cursor.CurrentNode()
	if depth > limit.Syntax {
		return limit.TooDeep(int(node.StartPoint().Row)+1, limit.Syntax)
	}
	// A level takes about a byte at least, so most nodes are too short to need a look.
	if depth+int(node.EndByte()-node.StartByte()) <= limit.Syntax || !cursor.GoToFirstChild() {
		return nil
	}
	isError, open := node.IsError(), 0
	for more := true; more; more = cursor.GoToNextSibling() {
		// Brackets that never close lie side by side in one node.
		if isError {
			switch cursor.CurrentNode().Type() {
			case "(", "[", "{":
				open++
			case ")", "]", "}":
				open = max(open-1, 0)
			}
		}
		if err := checkBelow(cursor, depth+1+open); err != nil {
			return err
		}
	}
	cursor.GoToParent()
	return nil
}
