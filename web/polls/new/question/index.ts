export { blankQuestion, needsCounting, type QuestionForm, questionForm, ruleOf } from "./form.ts";
export { RuleEditor } from "./RuleEditor.tsx";
