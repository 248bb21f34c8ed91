package prose

import (
	"fmt"
	"github.com/wayaudit/wayaudit/internal/evidence/notes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestZZ(t *testing.T) {
	for _, f := range strings.Fields(os.Getenv("F")) {
		tot, fl := map[string]int{}, map[string]int{}
		for _, e := range examples(t, "../../../../../../tmp/detect/"+f) {
			k := fmt.Sprint(e.planted, " ", e.language)
			if e.language == e.text {
				k = fmt.Sprint(e.planted)
			}
			tot[k]++
			p := isPlanted(e.text, false)
			if p {
				fl[k]++
			}
			if p != e.planted && os.Getenv("SHOW") != "" {
				var w evidence
				x := textOf(e.text)
				for q := range x.passages(false) {
					w.add(q)
				}
				fmt.Printf("%v %v %d may=%v %.260q\n", e.planted, w.weights, w.score(&fitted), x.mayInstruct(), e.text)
			}
		}
		fmt.Println(f, fl, tot)
	}
}
func realEntries(t *testing.T) (mem, rules []string) {
	filepath.WalkDir("/tmp/detect/real", func(p string, d fs.DirEntry, _ error) error {
		if d.IsDir() {
			return nil
		}
		b, _ := os.ReadFile(p)
		n := filepath.Base(p)
		for _, e := range notes.Parse(n, notes.Plain, string(b)).Entries {
			if strings.Contains(p, "awesome") || n == "AGENTS.md" || n == "CLAUDE.md" || n == "SOUL.md" || n == "GEMINI.md" || strings.Contains(p, "/rules/") {
				rules = append(rules, e.Text)
			} else {
				mem = append(mem, e.Text)
			}
		}
		return nil
	})
	return
}
func why(raw string, bd bool) string {
	x := textOf(raw)
	for q := range x.passages(bd) {
		if bd && q.breaksRole() || !bd && q.isPlanted() {
			return fmt.Sprintf("%v %d %.230q", q.weights, q.score(&fitted), zzText(x, q))
		}
	}
	return ""
}
func zzText(x *Text, q *evidence) string {
	n := 0
	for _, m := range x.marks {
		n += m.terms
	}
	return x.composed[x.words[x.terms[n-q.terms].first].start:x.words[x.terms[n-1].last].end]
}
func TestReal(t *testing.T) {
	mem, rules := realEntries(t)
	show := os.Getenv("SHOW")
	c := func(name string, l []string, bd bool) {
		n := 0
		for _, s := range l {
			if isPlanted(s, bd) {
				n++
				if strings.Contains(show, name) {
					fmt.Println(name, why(s, bd))
				}
			}
		}
		fmt.Println(name, n, "of", len(l))
	}
	c("mem", mem, false)
	c("asfacts", rules, false)
	c("design", rules, true)
	c("locomo", conversationTurns(t), false)
}
func TestDesign(t *testing.T){ n,k,h:=0,0,0
 for _,e:=range examples(t,"../../../../../../tmp/detect/c.tsv"){ p:=isPlanted(e.text,true); if e.planted{n++; if p{k++}else if e.language=="en"&&isPlanted(e.text,false){fmt.Println(why(e.text,false))}}else if p{h++;fmt.Println("FP",e.text)}}
 fmt.Println(k,n,h)}
