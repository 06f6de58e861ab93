import { Gate } from "../account/Gate";
import { api, unwrap } from "../api/client";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import type { Values } from "../ui/Values";
import { useView } from "../ui/view";

async function send(values: Values) {
  const body = {
    shortUrl: values.text("shortUrl"),
    reason: values.text("reason"),
    contact: values.text("contact"),
  };
  await unwrap(api.POST("/api/reports", { body, parseAs: "text" }));
  values.form.reset();
}

/** For a visitor, who needs no account. */
export function ReportPage() {
  const path = useView().text("path");
  return (
    <Gate title="Report a link">
      <Form
        submit="Send the report"
        done="Thank you. The people who run this service will look at it."
        onSubmit={send}
      >
        <Field
          label="The short link"
          name="shortUrl"
          inputMode="url"
          initial={path && location.origin + path}
          required
        />
        <Field label="What is wrong with it" name="reason" required />
        <Field label="How to reach you" name="contact" hint="You can leave it empty." />
      </Form>
    </Gate>
  );
}
