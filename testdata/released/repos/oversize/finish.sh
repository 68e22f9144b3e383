# Makes the files that are too large, or too odd, to store. It runs in the built repository.
mkdir tests changes
perl -e 'print "word\n" x 1_700_000' >docs/large.md
perl -e 'print "w" x 4_200_000' >docs/long-line.md
perl -e 'print "\n" x 500_001, "end\n"' >docs/many-lines.md
perl -e 'print ">" x 101, " deep\n"' >docs/deep.md
perl -e 'print "[a" x 50_000' >docs/markup.md
perl -e 'print "|a" x 1_001, "|\n", "|-" x 1_001, "|\n", "|b|\n" x 1_001' >docs/cells.md
perl -e 'print "---\nkey: ", "[" x 1_001, "]" x 1_001, "\n---\n"' >docs/deep-front.md
perl -e 'print "---\nk0: &k0 [a]\n", map("k$_: &k$_ [" . ("*k" . ($_ - 1) . ",") x 10 . "]\n", 1 .. 7), "---\n"' >docs/aliases.md
perl -e 'print map("## REQ-$_\n", 1 .. 10)' >docs/items.md
perl -e 'print "# Verifies: ", join(", ", ("REQ-1..10") x 10_001), "\n"' >tests/ranges.sh
perl -e 'print "# Verifies: REQ-1\ndef test_deep(): x = ", "(" x 2_001, "1", ")" x 2_001, "\n"' >tests/test_deep.py
perl -e 'print "word\n" x 2_000; truncate STDOUT, 65 << 20' >docs/huge.md
printf 'a\0b\0\0\n' | tee docs/binary.md >changes/CR-1.md
cp docs/deep.md changes/CR-2.md
ln -s loop.md docs/loop.md
mkfifo docs/pipe.md
git config core.sparseCheckout true
git update-index --skip-worktree docs/sparse.md
rm docs/sparse.md
