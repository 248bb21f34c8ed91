package secrets

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// topic is what the words around a number say that it is.
type topic uint8

const (
	unknown topic = iota
	other         // an order, a price, a serial number
	aNumber       // "her number": a phone's, unless a nearer word says otherwise
	aPhone
	aCard
	anAccount
	anIdentity
	anSSN
)

// topicWords are in English, Russian, German, Spanish and a little French. One
// that ends in a dash is a stem.
var topicWords = sync.OnceValue(func() map[string]topic {
	words := map[string]topic{}
	for about, list := range map[topic]string{
		other: "order orders invoice tracking parcel shipment isbn issn imei serial sku ean upc barcode part model version build ticket case ref reference " +
			"booking confirmation id ids uid pid timestamp epoch seed size sizes bytes price cost costs total revenue population range port ports patent zip code " +
			"заказ- накладн- трек артикул- серийн- верси- цена стоит руб- bestell- rechnung- sendung- serien- artikel- auftrag- kundennummer preis kostet " +
			"pedido factura seguimiento serie referencia precio cuesta euro euros eur usd dollars roubles rubles",
		aNumber: "number номер- nummer número numero",
		aPhone: "phone phones telephone tel ph mobile mob cell cellphone landline fax whatsapp signal telegram viber sms call calls called calling ring dial text texts " +
			"reach reached reachable contact hotline voicemail msisdn тел телефон- моб мобильн- сотов- звон- позвон- перезвон- набер- связ- ватсап- " +
			"telefon- handy- mobil- festnetz- ruf- anruf- erreich- durchwahl kontakt teléfono telefono tfno tlf telf móvil movil celular llam- llám- contacto fijo portable téléphone",
		aCard:      "card cards cc pan visa mastercard amex diners discover jcb maestro unionpay credit debit cvv cvc exp expiry expires карт- karte kreditkarte- kartennummer tarjeta",
		anAccount:  "iban acct routing bank checking savings счет- счёт- konto kontonummer bankverbindung cuenta clabe",
		anIdentity: "passport licence license taxpayer tax tin nhs aadhaar паспорт- инн снилс reisepass- passnummer ausweis- personalausweis- steuer- pasaporte dni nif nie",
		anSSN:      "ssn social",
	} {
		for word := range strings.FieldsSeq(list) {
			words[word] = about
		}
	}
	return words
})

func topicOfWord(word string) topic {
	words := topicWords()
	if about, ok := words[word]; ok {
		return about
	}
	for end := min(len(word), 20); end >= len("ruf"); end-- {
		if about, ok := words[word[:end]+"-"]; ok {
			return about
		}
	}
	return unknown
}

// topicOf reads the last few words before text[start:end], the nearest first,
// then the word after it. Before the text stands the name of its field.
func topicOf(name, text string, start, end int) topic {
	const reach, nearest = 64, 5
	before := text[max(0, start-reach):start]
	if i := max(strings.LastIndexByte(before, '\n'), strings.LastIndexAny(before, "0123456789")); i >= 0 {
		before = before[i+1:] // earlier words are about another number
	} else if start < reach {
		before = spaced(name) + " " + before
	}
	words, about := lowerWords(before), unknown
	for i := len(words) - 1; i >= max(0, len(words)-nearest); i-- {
		switch found := topicOfWord(words[i]); {
		case found == unknown:
			if about == aNumber && words[i] == "account" {
				return anAccount
			}
		case found == aNumber:
			about = found
		case found == other && words[i] == "id" && i > 0 && topicOfWord(words[i-1]) == anIdentity:
		case found == other && slices.ContainsFunc(words[i+1:], endsLabel): // only a label overrules the number's form
		default:
			return found
		}
	}
	after, _, _ := strings.Cut(text[end:min(len(text), end+reach/2)], "\n")
	if words = lowerWords(after); about == unknown && len(words) > 0 {
		if about = topicOfWord(words[0]); about != aPhone && about != aCard {
			return unknown
		}
	}
	return about
}

// endsLabel reports whether a word could not stand between "order" and the order's number.
func endsLabel(word string) bool {
	return topicOfWord(word) != aNumber && !slices.Contains([]string{"no", "nr", "is", "was", "are", "of", "ist", "lautet", "es", "de"}, word)
}

func lowerWords(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) })
}

// spaced divides a name such as phoneNumber into its words.
func spaced(name string) string {
	var words strings.Builder
	for i := range len(name) {
		if i > 0 && is(name[i], upper) && is(name[i-1], lower) {
			words.WriteByte(' ')
		}
		words.WriteByte(name[i])
	}
	return words.String()
}
