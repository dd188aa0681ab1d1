// The message catalogue: every word on the screens comes from here.

import * as wording from "../../client/polls/wording.ts";
import { account } from "./account.ts";
import { common, home } from "./common.ts";
import { create } from "./create.ts";
import { email } from "./email.ts";
import { errors } from "./errors.ts";
import { groups, mail, members } from "./members.ts";
import { organise } from "./organise.ts";
import { poll } from "./poll.ts";
import { sample } from "./sample.ts";

export const t = {
  common,
  home,
  create,
  errors,
  organise,
  poll,
  sample,
  account,
  email,
  members,
  mail,
  groups,
  ...wording,
};
