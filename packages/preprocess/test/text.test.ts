import { createRandom, toDense } from "@knnkit/core";
import * as preprocess from "@knnkit/preprocess";
import { expect, test } from "vitest";
import { expectClose } from "./expect-close";
import { expectError } from "./expect-error";
import reference from "./fixtures/steps.json";

const transformers = { ...preprocess };

const { splitWords, BagOfWords, TfIdf } = transformers;

test.each(reference.vectorizers)("$step $options is scikit-learn's", ({ step, options, vocabulary, train, unseen }) => {
  const vectorizer = new transformers[step](options);
  expectClose(toDense(vectorizer.fitTransform(reference.texts)).data, train);
  expect(vectorizer.vocabulary).toEqual(vocabulary);
  expectClose(toDense(vectorizer.fit(reference.texts).transform(reference.texts)).data, train);
  expectClose(toDense(vectorizer.transform(reference.unseen)).data, unseen);
});

test("a short text against a large vocabulary has ascending columns", () => {
  const bag = new BagOfWords().fit([Array.from({ length: 900 }, (_, i) => 100 + i).join(" ")]);
  const { indices, values } = bag.transform(["700 100 700 300"]);
  expect([...indices, ...values]).toEqual([0, 200, 600, 1, 1, 2]);
});

test("ASCII text gives the same words when another character follows", () => {
  const text = Array.from({ length: 128 }, (_, code) => `a${String.fromCharCode(code)}b1 x`).join(" ");
  expect(splitWords(`${text} —`)).toEqual(splitWords(text));
});

test("Chinese is segmented into words, and accents and vowel signs stay in theirs", () => {
  expect(splitWords("我喜欢学习。OK")).toEqual(["我", "喜欢", "学习", "OK"]);
  expect(splitWords("cafe\u0301 हिन्दी")).toEqual(["café", "हिन्दी"]);
});

test("words that name an object's own members are words like any other", () => {
  expect(new BagOfWords().fit(["__proto__ constructor"]).vocabulary).toEqual(["__proto__", "constructor"]);
});

test("invalid input throws a located error and leaves the state unchanged", () => {
  const vectorizer = new TfIdf().fit(["one two"]);
  expectError(() => vectorizer.transform("one"), { code: "invalid-type", parameter: "texts" });
  expectError(() => vectorizer.fitTransform(["ok", null]), { code: "invalid-type", row: 1 });
  expectError(() => vectorizer.fit(["a b"]), { code: "empty-input" });
  expectError(() => new TfIdf({ tokenize: (text) => text }).fit(["ab"]), {
    code: "invalid-type",
    parameter: "the result of tokenize",
  });
  expect(vectorizer.vocabulary).toEqual(["one", "two"]);
});

test.each([true, false])("counting on bytes finds the words of splitWords, with lowercase: %s", (lowercase) => {
  const random = createRandom();
  const asciiCharacters = [..."aaBB1_  .\n'"];
  const otherCharacters = ["é", "\u0301", "İ", "—", "\u00a0", "\ufeff", "学习", "😀", "\ud800", "\u212a", "𝒳"];
  const drawCharacter = () =>
    random.integer(100)
      ? asciiCharacters[random.integer(asciiCharacters.length)]
      : otherCharacters[random.integer(otherCharacters.length)];
  const texts = Array.from({ length: 200 }, () => Array.from({ length: 400 }, drawCharacter).join(""));
  const [fast, slow] = [{}, { tokenize: (text) => splitWords(text) }].map(
    (options) => new BagOfWords({ lowercase, ...options }),
  );
  expect(fast.fitTransform(texts.slice(50))).toEqual(slow.fitTransform(texts.slice(50)));
  expect(fast.vocabulary).toEqual(
    [...new Set(texts.slice(50).flatMap((text) => splitWords(lowercase ? text.toLowerCase() : text)))].sort(),
  );
  expect(fast.transform(texts)).toEqual(slow.transform(texts));
});

test("a tokenize function that returns a promise is a TypeError", () => {
  const vectorizer = new TfIdf({ tokenize: async (text) => text.split(" ") });
  expectError(() => vectorizer.fit(["one two"]), { name: "TypeError", code: "async-callback", parameter: "tokenize" });
});

test("countUnknown() counts the distinct terms outside the vocabulary", () => {
  expect(new TfIdf().fit(["one two"]).countUnknown(["two three", "Three four"])).toBe(2);
});
