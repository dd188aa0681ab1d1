import type { ReactNode } from "react";
import { Route, Routes } from "react-router";
import { NotFound } from "../ui/NotFound.tsx";
import { AccountPage } from "./AccountPage.tsx";
import { AskForLinkPage } from "./AskForLinkPage.tsx";
import { ConfirmForm } from "./ConfirmForm.tsx";
import { EmailedLinkPage } from "./EmailedLinkPage.tsx";
import { ResetForm } from "./ResetForm.tsx";
import { SignInPage } from "./SignInPage.tsx";

export default function AccountRoutes(): ReactNode {
  return (
    <Routes>
      <Route index element={<AccountPage />} />
      <Route path="sign-in" element={<SignInPage />} />
      <Route path="register" element={<AskForLinkPage purpose="register" />} />
      <Route path="confirm" element={<EmailedLinkPage purpose="register" Form={ConfirmForm} />} />
      <Route path="reset" element={<AskForLinkPage purpose="reset" />} />
      <Route path="new-password" element={<EmailedLinkPage purpose="reset" Form={ResetForm} />} />
      <Route path="*" element={<NotFound />} />
    </Routes>
  );
}
