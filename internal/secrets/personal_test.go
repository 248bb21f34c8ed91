package secrets

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

func rulesOf(found []Match) string {
	var rules []string
	for _, m := range found {
		rules = append(rules, m.Rule)
	}
	return strings.Join(rules, " ")
}

func TestPersonal(t *testing.T) {
	for want, texts := range map[string][]string{
		"email": {"write to ann.lee@example.org.", "https://example.org/?to=a@mail.org"},
		"payment-card": {
			"card 4111 1111 1111 1111", "5555-5555-5555-4444 01/30", "5555555555554444 0130 123", "01/30 5555 5555 5555 4444", "No.4012888888881881",
			"3056 930902 5904", "30569309025904", "3714 496353 98431 9876", "4222 2222 2222 2", "6011.1111.1111.1117", "4012\u00A08888\u00A08888\u00A01881",
			"- 4012 8888 8888 1881 - main", "5555555555554444/0130", "card 55 55 55 55 55 55 44 44", "paid on 2026-01-02 5555 5555 5555 4444", "Visa-4012888888881881",
			"for the order use 4012 8888 8888 1881",
		},
		"phone": {
			"call +1 (415) 555-0132", "тел. 8 (912) 555-01-32", "тел.8(912)5550132", "+1.415.555.0132", "001 415 555 0132", "415.555.0132", "(415) 555-0132 x12",
			"+49 30 23125 000", "+4930231250", "030/23125000", "0161 496 0000", "07700900000", "89125550132", "912 555-01-32", "699 55 50 13", "mobile 699555013",
			"06 39 98 00 00", "(02) 5550 0000", "my number is 4155550132", "4155550132 (cell)", "+44 20 7946 0000 24 hours a day", "415-555-0132 9 to 5", "Phone: 555 0132",
		},
		"phone phone":     {"415-555-0132, 415-555-0133", "415-555-0132 / 415-555-0133"},
		"iban":            {"to GB82 WEST 1234 5698 7654 32 ASAP", "DE89370400440532013000", "iban: de89 3704 0044 0532 0130 00", "IBANDE89370400440532013000"},
		"bank-account":    {"account number 12345678", "р/счёт 40817810099910004312", "routing 021000021"},
		"us-ssn":          {"ssn 078-05-1120", "SSN 078051120", "social security number 078 05 1120"},
		"ru-snils":        {"112-233-445 95"},
		"es-dni":          {"DNI 12345678Z", "X1234567L", "12.345.678-Z"},
		"uk-nino":         {"QQ 12 34 56 C", "QQ123456C"},
		"identity-number": {"паспорт 45 10 123456", "passport no. 533380006", "Steuer-ID 12 345 678 901"},
		"": {
			"card 4111 1111 1111 1112", "at 2026-01-02 03:04:05 +0300", "1767323045000 ms, " + uuid, "see https://ann:***x@example.org/a", "git@github.com:a/b lodash@4.17.21",
			"0.4111111111111111", "/items/4111111111111111", "run_4111111111111111", "order 415-555-0132", "grew by +12 500 000", "10.20.255.143", "called at 1767323045",
			"call on 02.01.2026 14 30", "+37.774929", "12345678A", "the number of rows is 1234567", "1 2 3 4 5 6 7 8 9 10 11 12 13", "2024-2025", "(2019) 123-145", "v1.2.3+20260102030405",
			"order no. 4012888888881881", "a bank of 10.10.10.0/24", "10.33.1.0/24+10.33.99.0/25", "steps 0027/0028/0029", "tax years 2018-2025",
		},
	} {
		for _, text := range texts {
			if got := rulesOf(Personal(text)); got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestTheNameOfAFieldSaysWhatANumberIs(t *testing.T) {
	for name, want := range map[string]string{"phoneNumber": "phone", "contact_tel": "phone", "order_number": "", "count": ""} {
		if got := rulesOf(PersonalUnder(name, "4155550132")); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestDocsGiveTheHeldOutScore(t *testing.T) {
	data, err := os.ReadFile("testdata/personal-held-out.tsv")
	if err != nil {
		t.Fatal(err)
	}
	total, reported := map[string]int{}, map[string]int{}
	for line := range strings.Lines(string(data)) {
		kind, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		total[kind]++
		if rules := rulesOf(Personal(text)); rules != "" && strings.Contains(rules, strings.TrimSuffix(kind, "none")) {
			reported[kind]++
		}
	}
	docs, err := os.ReadFile(filepath.Join(testkit.Root(), "docs", "reference", "detectors.md"))
	if err != nil {
		t.Fatal(err)
	}
	row := "|"
	for _, kind := range []string{"card", "phone", "none"} {
		row += fmt.Sprintf(" %d of %d |", reported[kind], total[kind])
	}
	if !strings.Contains(string(docs), row) {
		t.Errorf("docs/reference/detectors.md lacks the row %s", row)
	}
}
