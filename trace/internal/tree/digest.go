package tree

// Digest identifies the content of a file.
func (t *Tree) Digest(_ string) string { return "" }

// DigestOf is [Tree.Digest] for a file of a commit. The zero File is one that is not there.
func (r *Repo) DigestOf(_ File) string { return "" }
