import { Slider } from '@base-ui/react/slider';
import { type ReactNode, useId } from 'react';
import { rememberRanking } from './store.ts';

interface Props {
  name: string;
  /** Picks the colours. */
  signal: 'balance' | 'relevance' | 'recency' | 'half-life' | 'importance';
  value: number;
  max: number;
  step: number;
  valueText: string;
  /** Stands in for the name and the value. */
  heading?: ReactNode;
  hint: ReactNode;
  /** Why it would do nothing just now. */
  disabledBecause?: string;
  onChange: (value: number) => void;
}

export function WeightSlider(props: Props): ReactNode {
  const { name, value, max, step, valueText, disabledBecause } = props;
  const hintId = useId();
  return (
    <Slider.Root
      className="weight"
      data-signal={props.signal}
      value={Math.min(value, max)}
      max={max}
      step={step}
      largeStep={step * 5}
      thumbAlignment="edge"
      disabled={disabledBecause !== undefined}
      onValueChange={(next) => props.onChange(next)}
      onValueCommitted={() => void rememberRanking()}
    >
      <div className="weight-heading" aria-hidden>
        {props.heading ?? (
          <>
            <span className="weight-name">{name}</span>
            <span className="weight-value">{valueText}</span>
          </>
        )}
      </div>
      <Slider.Control className="weight-control">
        <Slider.Track className="weight-track">
          <Slider.Indicator className="weight-fill" />
          <Slider.Thumb
            className="weight-thumb"
            aria-label={name}
            aria-describedby={hintId}
            getAriaValueText={() => valueText}
          />
        </Slider.Track>
      </Slider.Control>
      <div className="weight-hint" id={hintId}>
        {disabledBecause ?? props.hint}
      </div>
    </Slider.Root>
  );
}
