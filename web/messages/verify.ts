import { amount } from "../../client/rules/common.ts";

export const verify = {
  title: "Verify",
  intro:
    "Check a poll's record with two verifiers that share no code. Add your receipt to see that your vote is in it.",
  private: "Nothing is uploaded: the files stay on this device.",
  drop: "Drop a record here, with or without a receipt",
  choose: "Choose files",
  whereFrom: "Save the record under “Details” on the poll's page.",
  record: "Record",
  receipt: "Receipt",
  remove: "Remove",
  removeFile: (kind: string) => `Remove the ${kind.toLowerCase()}`,
  needsRecord: "Now add the poll's record.",
  manual: "What this proves, and how to check without this server",

  reading: "Reading…",
  unusable: "That file cannot be used",
  empty: (name: string) => `${name} is empty`,
  tooLarge: (name: string, megabytes: number) =>
    `${name} is larger than the ${megabytes} MB that this page takes; check it with “tacit verify”`,
  unreadable: (name: string) => `${name} could not be read as a file`,
  notText: (name: string) => `${name} is not UTF-8 text, so it is neither a record nor a receipt`,
  notJson: (name: string) => `${name} is not valid JSON; it may have been cut short, so save it again`,
  neither: (name: string) => `${name} is neither a poll's record nor a receipt`,
  onlyOne: "Choose one record, and at most one receipt",

  verifying: "Verifying…",
  core: "Rust core",
  second: "Second verifier",
  valid: "Both verifiers accept this record",
  receiptKept: "Your receipt matches: the record holds that vote.",
  unfinished: "This poll had not ended when the record was saved, so a later record may hold more.",
  compare:
    "Anyone can make a valid record with any title. Compare the fingerprint with that on your poll's page.",
  checked: "What was checked",
  count: amount,
  invalid: "This record is not valid",
  badReceipt: "The receipt does not match this record",
  badReceiptHelp:
    "The receipt may be another poll's, or the record older than your vote. If neither is so, keep both files and tell the organiser.",
  disagree: "The two verifiers disagree",
  disagreeHelp: "Do not rely on this record. One of the verifiers has a bug: keep the file, and report it.",
};
